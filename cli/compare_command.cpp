#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "analysis/experiments/compare/compare.hpp"
#include "analysis/play/best_play.hpp"
#include "analysis/sheet/sheet_changes.hpp"
#include "analysis/writers/names_apart.hpp"
#include "cli/library.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

// Overlays and settings that make one version of the rules.
struct Changes {
  std::vector<std::string> overlays;
  std::vector<rules::Setting> settings;

  [[nodiscard]] bool empty() const { return overlays.empty() && settings.empty(); }

  [[nodiscard]] std::string name(const std::string& if_empty) const {
    std::vector<std::string> parts;
    for (const std::string& overlay : overlays) parts.push_back(std::filesystem::path(overlay).stem().string());
    for (const rules::Setting& setting : settings) parts.push_back(setting.name + "=" + setting.value);
    return parts.empty() ? if_empty : fmt::format("{}", fmt::join(parts, ", "));
  }

  [[nodiscard]] Changes over(Changes under) const {
    std::erase_if(under.settings, [&](const rules::Setting& setting) {
      return std::ranges::find(settings, setting.name, &rules::Setting::name) != settings.end();
    });
    under.overlays.insert(under.overlays.end(), overlays.begin(), overlays.end());
    under.settings.insert(under.settings.end(), settings.begin(), settings.end());
    return under;
  }
};

bool is_overlay(std::string_view item) { return item.find('=') == std::string_view::npos || item.ends_with(".json"); }

// Those with a comma in their name or labels, given that any of the pieces may be an overlay that brings more.
std::vector<rules::Knob> knobs_with_commas(const rules::RuleFiles& under, const std::vector<std::string>& pieces) {
  rules::RuleFiles files = under;
  std::ranges::copy_if(pieces, std::back_inserter(files.overlays), [&](const std::string& piece) {
    return is_overlay(piece) && rules::names_overlay(under, piece);
  });
  const auto has_comma = [](const std::string& text) { return text.find(',') != std::string::npos; };
  std::vector<rules::Knob> knobs = rules::list_knobs(rules::load_rulebook(files));
  std::erase_if(knobs, [&](const rules::Knob& knob) {
    return !has_comma(knob.name) && std::ranges::none_of(knob.labels, has_comma);
  });
  return knobs;
}

// Split at commas, but for those within brackets, a name, a label or a file's path.
std::vector<std::string> split_changes(const std::string& argument, const rules::RuleFiles& under) {
  std::vector<std::string> pieces = rules::split_outside_brackets(argument, ',');
  if (pieces.size() == 1) return pieces;
  const std::vector<rules::Knob> knobs = knobs_with_commas(under, pieces);
  return rules::rejoin_at_commas(pieces, [&](const std::string& item) {
    if (is_overlay(item)) return is_file(item) || rules::names_overlay(under, item);
    const rules::Setting setting = rules::parse_setting(item);
    const auto knob = std::ranges::find(knobs, rules::composed(setting.name), &rules::Knob::name);
    return knob != knobs.end() && (knob->labels.empty() || knob->has_label(setting.value));
  });
}

Changes parse_changes(const std::vector<std::string>& arguments, const std::string& option, rules::RuleFiles under) {
  Changes changes;
  for (const std::string& argument : arguments) {
    for (const std::string& item : split_changes(argument, under)) {
      if (item.empty()) throw rules::BadInput(option + ": write overlays and NAME=VALUE settings, parted by commas");
      if (is_overlay(item)) {
        changes.overlays.push_back(item);
        under.overlays.push_back(item);
      } else {
        changes.settings.push_back(rules::parse_setting(item));
        changes.settings.back().option = option;
      }
    }
  }
  return changes;
}

std::vector<Changes> variants_asked_for(const Invocation& call, const rules::RuleFiles& under) {
  std::vector<Changes> variants{{call.arguments().all("with"), settings(call)}};
  if (variants.front().empty() && call.arguments().has("variant")) variants.clear();
  for (const std::string& argument : call.arguments().all("variant")) {
    variants.push_back(parse_changes({argument}, "--variant", under));
  }
  return variants;
}

// Overlays in different folders may have one name, and one may be called "base".
void name_apart(std::vector<analysis::Version>& variants) {
  std::vector<std::string> names{"base"};
  for (const analysis::Version& variant : variants) names.push_back(variant.name);
  names = analysis::numbered_apart(std::move(names));
  for (std::size_t i = 0; i < variants.size(); ++i) variants[i].name = names[i + 1];
}

// `books` are those of the base and then of each variant.
void find_play_for_each(Invocation& call, analysis::RememberedPlay& best_play,
                        const std::vector<rules::Rulebook>& books, analysis::CompareRequest& request) {
  std::vector<analysis::Version*> versions{&request.base};
  for (analysis::Version& variant : request.variants) versions.push_back(&variant);
  // Every name is looked up before the first search: a measure's, by playing one game.
  for (std::size_t i = 0; i < versions.size(); ++i)
    static_cast<void>(analysis::PlayTask(best_play.request(), books[i], versions[i]->program));
  analysis::CompareRequest one_game = request;
  one_game.effort.trials = 1;
  static_cast<void>(analysis::compare(call.runner(), one_game));

  std::atomic<std::size_t> done = 0;
  const Progress progress(call, analysis::show_count(versions.size()) + " searches",
                          [&] { return static_cast<double>(done) / static_cast<double>(versions.size()); });
  for (; done < versions.size(); ++done)
    versions[done]->program = rules::compile(best_play.played_well(books[done], call.runner()));
}

ExitStatus perform_compare(Invocation& call) {
  const Arguments& given = call.arguments();
  std::optional<analysis::RememberedPlay> best_play(best_play_request(call));
  const auto files_of = [&](const Changes& changes) {
    return rules::RuleFiles{given.operands().at(0), changes.overlays, shipped_library()};
  };
  const Changes both = parse_changes(given.all("both"), "--both", files_of({}));
  const auto base_files_of = [&](const Changes& changes) {
    return rules::RuleFiles{given.text("before").value_or(given.operands().at(0)), changes.overlays, shipped_library()};
  };
  const Changes base_only = parse_changes(given.all("base"), "--base", base_files_of(both));
  const Changes base = base_only.over(both);
  const bool is_edited = given.has("before");
  std::vector<std::string> inputs;
  std::vector<rules::Rulebook> books;
  const auto version_of = [&](const rules::RuleFiles& files, const Changes& changes, std::string name) {
    const rules::Rulebook& book = books.emplace_back(load_rules(call, files, changes.settings));
    inputs.insert(inputs.end(), book.files.begin(), book.files.end());
    return analysis::Version{std::move(name), rules::fingerprint(book), compile_rules(call, book)};
  };
  analysis::CompareRequest request{
      .base = version_of(base_files_of(base), base, is_edited ? "the earlier rules" : base.name("the scenario alone")),
      .measures = given.list("measure"),
      .effort = effort(call)};
  for (const Changes& variant : variants_asked_for(call, files_of(both))) {
    const Changes all = variant.over(both);
    const std::string plain = base_only.empty() ? "no change" : "the rules without " + base_only.name("");
    const std::string edited = variant.empty() ? "the edited rules" : "the edited rules and " + variant.name("");
    request.variants.push_back(version_of(files_of(all), all, is_edited ? edited : variant.name(plain)));
  }
  name_apart(request.variants);
  analysis::Outputs outputs = open_outputs(call, inputs);
  if (best_play) find_play_for_each(call, *best_play, books, request);

  const analysis::Comparison comparison = [&] {
    const Progress progress(call, request.effort.goals.empty() ? request.effort.trials * request.variants.size() : 0);
    return analysis::compare(call.runner(), request);
  }();
  analysis::Report report = analysis::compare_report(request, comparison);
  if (best_play)
    analysis::tell_of_best_play(report, analysis::search_terms(best_play->request()), best_play->methods(), "version");
  report.provenance = provenance(call, books.front());
  report.provenance.seed = request.effort.seed;
  report.provenance.trials = comparison.base.games;
  if (outputs.shows_everything()) {
    std::vector<analysis::NamedRules> variants;
    for (std::size_t i = 1; i < books.size(); ++i) variants.push_back({request.variants[i - 1].name, &books[i]});
    report.rules = analysis::rule_sheet_with_changes({"the base's rules", &books.front()}, variants);
  }
  deliver(call, outputs, report);
  return comparison.stopped ? exit_interrupted : exit_done;
}

}  // namespace

Command compare_command() {
  const Options own{
      {"variant", name_value("CHANGES"),
       "One more variant: overlays and NAME=VALUE settings, parted by commas; may be repeated", true},
      {"base", name_value("CHANGES"), "Make these changes to the base only", true},
      {"before", path_value("SCENARIO"), "Take the base from this earlier copy of the scenario"},
      {"both", name_value("CHANGES"), "Make these changes to the base and to every variant", true},
      {"measure", name_value("M"), "Compare only these measures, parted by commas; may be repeated", true},
      precision_option()};
  return {.name = "compare",
          .summary = "Did my change matter, or is it noise?",
          .operands = "SCENARIO",
          .about =
              "Plays the base and each variant on the same dice, and shows what changed, the easiest to notice first. "
              "The base is the scenario alone; --with and --set make the variant.\n\n"
              "Each change is marked real or noise, allowing for the number of measures, with the number of "
              "games it would take to notice it at a table. --precision applies to the difference.",
          .options = join({rule_options(), own, best_play_options("each version"),
                           play_options("Games of each version"), output_options()}),
          .examples = {{"Does one point of hit chance matter?", "sandtable compare bridge_ambush --set per_round=21"},
                       {"Three variants at once",
                        "sandtable compare bridge_ambush --variant cover --variant leader --variant cover,leader"},
                       {"Does a leader matter once there is cover?",
                        "sandtable compare bridge_ambush --both cover --with leader"}},
          .perform = perform_compare};
}

}  // namespace sandtable::cli
