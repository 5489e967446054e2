#include "analysis/replay/map_page.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/replay/story_text.hpp"
#include "analysis/sheet/wording.hpp"
#include "analysis/writers/cells.hpp"
#include "analysis/writers/page.hpp"
#include "embedded/replay_css.hpp"
#include "embedded/replay_elements_js.hpp"
#include "embedded/replay_html.hpp"
#include "embedded/replay_js.hpp"
#include "embedded/replay_key_js.hpp"
#include "embedded/replay_map_js.hpp"
#include "embedded/replay_markers_js.hpp"
#include "embedded/replay_roster_js.hpp"
#include "embedded/replay_scene_js.hpp"

namespace sandtable::analysis {
namespace {

using PageData = nlohmann::json;

PageData point_json(rules::Point at) { return PageData::array({at.x, at.y}); }

PageData shapes_json(const std::vector<rules::Shape>& shapes) {
  PageData list = PageData::array();
  for (const rules::Shape& shape : shapes) {
    list.push_back({{"name", shape.name},
                    {"low", point_json(shape.low)},
                    {"high", point_json(shape.high)},
                    {"round", shape.round}});
  }
  return list;
}

PageData cast_json(const rules::Program& program) {
  PageData cast{{"sides", PageData::array()}, {"figures", PageData::array()}, {"attributes", PageData::array()}};
  for (const rules::SideInfo& side : program.sides) {
    const std::uint32_t colour = series_colours.at(cast["sides"].size() % series_colours.size());
    cast["sides"].push_back(
        {{"name", side.name}, {"home", static_cast<int>(side.home)}, {"colour", fmt::format("#{:06x}", colour)}});
  }
  for (const rules::FigureInfo& figure : program.figures) {
    cast["figures"].push_back({{"name", figure.name}, {"side", figure.side}, {"at", point_json(figure.start)}});
  }
  for (const rules::AttributeInfo& attribute : program.attributes) {
    cast["attributes"].push_back({{"name", attribute.name},
                                  {"of", written(attribute.of)},
                                  {"track", attribute.track},
                                  {"quiet", attribute.quiet},
                                  {"gone", attribute.gone},
                                  {"start", attribute.start}});
  }
  return cast;
}

// Each line carries the changes and moves from its own moment up to the next line's.
PageData lines_json(const Story& story, const rules::Program& program, const sim::Trace& trace) {
  constexpr std::array kinds{"heading", "words", "dice", "effect", "chain-end", "ending"};
  std::map<std::string, std::size_t> attribute_index;
  for (const rules::AttributeInfo& attribute : program.attributes)
    attribute_index.emplace(attribute.name, attribute_index.size());
  PageData list = PageData::array();
  std::size_t now = 0;
  for (std::size_t i = 0; i < story.lines.size(); ++i) {
    const StoryLine& line = story.lines[i];
    PageData changes = PageData::array();
    PageData moves = PageData::array();
    for (; i + 1 < story.lines.size() && now < story.lines[i + 1].moment; ++now) {
      const sim::Moment& moment = trace.moments[now];
      if (moment.kind == rules::NoteKind::move) moves.push_back(PageData::array({moment.who, point_json(moment.to)}));
      if (moment.kind != rules::NoteKind::change) continue;
      changes.push_back(PageData::array({attribute_index.at(moment.name), moment.who, moment.after}));
    }
    list.push_back({{"kind", kinds.at(static_cast<std::size_t>(line.kind))},
                    {"text", line.text},
                    {"figure", line.figure},
                    {"depth", std::min(line.depth, deepest_indent)},
                    {"chain", line.chain},
                    {"link", line.link},
                    {"opens", line.opens_paragraph},
                    {"changes", changes},
                    {"moves", moves}});
  }
  return list;
}

}  // namespace

std::string map_page(const Story& story, const rules::Program& program, const sim::Trace& trace) {
  const rules::Layout& layout = program.layout;
  PageData data = cast_json(program);
  data["lines"] = lines_json(story, program, trace);
  data["ground"] = {{"size", point_json(layout.size)},
                    {"areas", shapes_json(layout.areas)},
                    {"water", shapes_json(layout.water)},
                    {"crossings", shapes_json(layout.crossings)}};
  return page_html(
      {.title = story.title,
       .body = fmt::format("<header><h1>{}</h1><p class=\"caption\">{}</p></header>\n{}", escape_html(story.title),
                           escape_html(story.subtitle), embedded::replay_html),
       .data = data.dump(-1, ' ', false, PageData::error_handler_t::replace),
       .styles = {embedded::replay_css},
       .scripts = {embedded::replay_elements_js, embedded::replay_scene_js, embedded::replay_markers_js,
                   embedded::replay_map_js, embedded::replay_key_js, embedded::replay_roster_js, embedded::replay_js}});
}

}  // namespace sandtable::analysis
