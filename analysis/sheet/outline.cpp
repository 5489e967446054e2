#include "analysis/sheet/outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/knob_range.hpp"
#include "analysis/sheet/grids.hpp"
#include "analysis/sheet/name_lists.hpp"
#include "analysis/sheet/wording.hpp"
#include "analysis/writers/json.hpp"
#include "rules/text/json.hpp"
#include "rules/text/source_file.hpp"

namespace sandtable::analysis {
namespace {

using rules::json_quoted;

// Each value is JSON already.
std::string outline_object(std::initializer_list<std::pair<std::string_view, std::string>> members,
                           std::string_view between = ", ") {
  std::vector<std::string> texts;
  texts.reserve(members.size());
  for (const auto& [key, value] : members) texts.push_back(fmt::format("\"{}\": {}", key, value));
  return fmt::format("{{{}}}", fmt::join(texts, between));
}

std::string outline_words(const std::vector<std::string>& words) { return json_array(words, json_quoted); }

std::string outline_number(std::optional<double> number) { return json_value(number ? Datum(*number) : Datum()); }

std::string outline_knob(const rules::Rulebook& book, const rules::Knob& knob) {
  // A band's range depends on all the others, which would be slow to work out for each of a large table.
  std::string range = "null";
  if (knob.number && knob.kind != rules::Knob::Kind::band_top) {
    const Span usual = usual_range(book, knob);
    range = fmt::format("[{}, {}]", outline_number(usual.low), outline_number(usual.high));
  }
  return outline_object({{"name", json_quoted(knob.name)},
                         {"kind", json_quoted(knob_kind_key(knob.kind))},
                         {"value", json_quoted(knob.value)},
                         {"number", outline_number(knob.number)},
                         {"min", outline_number(knob.min)},
                         {"max", outline_number(knob.max)},
                         {"range", range},
                         {"labels", outline_words(knob.labels)},
                         {"basis", json_quoted(written(knob.basis))},
                         {"about", json_quoted(knob.about)}});
}

std::string outline_grid(const NameGrid& grid) {
  const auto cell = [](const NameGrid::Cell& one) {
    return one.name.empty() ? outline_object({{"text", json_quoted(one.text)}})
                            : outline_object({{"name", json_quoted(one.name)}});
  };
  const auto row = [&](const NameGrid::Line& line) {
    return outline_object({{"name", json_quoted(line.name)}, {"cells", json_array(line.cells, cell)}});
  };
  return outline_object({{"kind", json_quoted(grid.kind)},
                         {"name", json_quoted(grid.name)},
                         {"about", json_quoted(grid.about)},
                         {"columns", outline_words(grid.columns)},
                         {"rows", json_array(grid.rows, row)}});
}

std::string outline_measures(const rules::MeasurePlan& plan) {
  std::vector<Quantity> quantities = leading_quantities(plan);
  for (Quantity& more : default_quantities(plan)) {
    if (std::ranges::count(quantities, more.name, &Quantity::name) == 0) quantities.push_back(std::move(more));
  }
  return json_array(quantities, [](const Quantity& quantity) {
    return outline_object({{"name", json_quoted(quantity.name)},
                           {"title", json_quoted(quantity.title)},
                           {"percent", quantity.percent ? "true" : "false"}});
  });
}

template <class Rules>
std::string outline_rules(const Rules& list) {
  return json_array(list, [](const rules::Rule& rule) {
    return outline_object({{"name", json_quoted(rule.name)}, {"arguments", outline_words(rule.arguments)}});
  });
}

std::string outline_choice(const rules::ChoiceInfo& choice) {
  return outline_object({{"name", json_quoted(choice.name)}, {"options", outline_words(choice.options)}});
}

// The attributes whose labels are profiles, from which armies can be made.
std::string outline_kinds(const rules::Rulebook& book) {
  std::vector<const rules::Attribute*> kinds;
  for (const rules::Attribute& attribute : book.attributes) {
    if (!attribute.profiles.empty() && attribute.of == rules::Owner::figure) kinds.push_back(&attribute);
  }
  return json_array(kinds, [](const rules::Attribute* kind) {
    return outline_object({{"name", json_quoted(kind->name)}, {"labels", outline_words(kind->one_of)}});
  });
}

// By name. A variant beside the scenario hides a shipped one.
std::map<std::string, std::filesystem::path> variants_near(const rules::RuleFiles& files, const rules::Rulebook& book) {
  std::vector<std::filesystem::path> folders{std::filesystem::path(book.files.front()).parent_path()};
  if (!files.library.empty()) folders.push_back(files.library);
  std::map<std::string, std::filesystem::path> found;
  for (const std::filesystem::path& folder : folders) {
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "variants", missing)) {
      if (entry.path().extension() == ".json") found.emplace(entry.path().stem().string(), entry.path());
    }
  }
  return found;
}

std::string outline_variants(const rules::RuleFiles& files, const rules::Rulebook& book) {
  std::vector<std::string> fitting;
  for (const auto& [name, path] : variants_near(files, book)) {
    try {
      const rules::Rulebook varied = rules::load_rulebook({files.scenario, {path.generic_string()}, files.library});
      // Another game's variant may compile, but adds rules that this game never uses.
      if (std::ranges::any_of(rules::compile(varied).warnings, &rules::Diagnostic::is_unread)) continue;
      const rules::Json text = rules::parse_json(rules::read_source(path));
      const rules::Json* about = text.find("about");
      fitting.push_back(outline_object({{"name", json_quoted(name)},
                                        {"file", json_quoted(path.generic_string())},
                                        {"about", json_quoted(about == nullptr ? "" : about->text.value)}}));
    } catch (const rules::BadInput&) {
      continue;  // it is for another game
    }
  }
  return fmt::format("[{}]", fmt::join(fitting, ", "));
}

}  // namespace

std::string outline_json(const rules::RuleFiles& files, const rules::Rulebook& book, const rules::Program& program) {
  const std::vector<rules::Knob> knobs = rules::list_knobs(book);
  return outline_object(
             {{"format", std::to_string(result_format)},
              {"title", json_quoted(book.title)},
              {"about", json_quoted(book.about)},
              {"files", outline_words(book.files)},
              {"rivals", outline_words(book.rivals)},
              {"variants", outline_variants(files, book)},
              {"sides", json_array(book.sides, [](const rules::Side& side) { return json_quoted(side.name); })},
              {"phases", json_array(book.turn.phases, [](const rules::Phase& one) { return json_quoted(one.name); })},
              {"kinds", outline_kinds(book)},
              {"measures", outline_measures(program.plan)},
              {"tests", outline_rules(book.tests)},
              {"tables", outline_rules(book.tables)},
              {"actions", outline_rules(book.actions)},
              {"choices", json_array(program.choices, outline_choice)},
              {"names", json_array(knobs, [&](const rules::Knob& knob) { return outline_knob(book, knob); })},
              {"grids", json_array(name_grids(book, knobs), outline_grid)}},
             ",\n ") +
         '\n';
}

}  // namespace sandtable::analysis
