#include "rules/book/load.hpp"

#include "platform/platform.hpp"
#include "rules/book/merge/layers.hpp"
#include "rules/book/merge/merge.hpp"
#include "rules/book/merge/sheets.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/text/source_file.hpp"

namespace sandtable::rules {
namespace {

using SourceList = std::vector<std::shared_ptr<const Source>>;

// A scenario plays without its rivals, so one that is missing stops nothing.
std::vector<std::string> find_rivals(const Fields& file, const FileFinder& finder) {
  std::vector<std::string> paths;
  for (const Text& name : file.joined("rivals")) {
    if (const auto path = finder.find_named_or_warn(name, file.faults()))
      paths.push_back(platform::with_slashes(*path));
  }
  return paths;
}

Rulebook read_sources(const SourceList& sources, FileFinder& finder) {
  Faults faults;
  Draft draft = merge_layers(gather_layers(sources, finder, faults), finder, faults);
  respell_sheet_words(draft);
  const Fields file(draft, faults);
  Rulebook book;
  book.title = file.text("title", std::filesystem::path(sources.front()->name).stem().string());
  book.about = file.text("about");
  book.credits = file.words("credit");
  book.rivals = find_rivals(file, finder);
  for (const auto read :
       {read_dice, read_tables, read_profile_names, read_rules, read_stats, read_measures, read_ground, read_sides}) {
    read(file, book);
  }
  read_strategies(file, book);
  if (faults.error_count() > 0 && !file.has("sides") && !file.has("title") && sources.size() == 1) {
    faults.error({}, "if '" + sources.front()->name + "' is an overlay, name a scenario first and add it with --with");
  }
  faults.throw_if_any();
  book.files = finder.files_read();
  book.warnings = faults.warnings();
  return book;
}

}  // namespace

Rulebook load_rulebook(const RuleFiles& files) {
  FileFinder finder(files.library);
  const std::filesystem::path scenario = finder.find_scenario(files.scenario);
  SourceList sources = {finder.read(scenario, {})};
  Faults faults;
  for (const std::string& name : files.overlays) {
    faults.attempt([&] { sources.push_back(finder.read(finder.find_overlay(name, scenario), {})); });
  }
  faults.throw_if_any();
  return read_sources(sources, finder);
}

bool names_overlay(const RuleFiles& files, const std::string& name) {
  const FileFinder finder(files.library);
  return finder.has_overlay(name, finder.find_scenario(files.scenario));
}

Rulebook read_rulebook(const Source& scenario, const std::vector<Source>& overlays,
                       const std::filesystem::path& library) {
  FileFinder finder(library);
  SourceList sources = {decode_source(scenario.name, scenario.text)};
  for (const Source& overlay : overlays) sources.push_back(decode_source(overlay.name, overlay.text));
  return read_sources(sources, finder);
}

}  // namespace sandtable::rules
