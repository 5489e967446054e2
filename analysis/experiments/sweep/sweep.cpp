#include "analysis/experiments/sweep/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/exact_solution.hpp"
#include "analysis/sheet/sheet_changes.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

std::vector<rules::Rulebook> load_swept_books(const SweepRequest& request) {
  if (request.points.overlays.empty()) return {rules::load_rulebook(request.files)};
  std::vector<rules::Rulebook> books;
  for (const std::string& choice : request.points.overlays) {
    rules::RuleFiles files = request.files;
    for (const std::string& overlay : rules::split_outside_brackets(choice, '+')) {
      if (overlay.empty()) throw rules::BadInput("--overlays: a name is missing; 'none' stands for no overlay");
      if (overlay != "none") files.overlays.push_back(overlay);
    }
    books.push_back(rules::load_rulebook(files));
  }
  return books;
}

}  // namespace

Sweep::Sweep(SweepRequest request, sim::Runner& runner)
    : request_(std::move(request)),
      runner_(&runner),
      books_(load_swept_books(request_)),
      points_(request_.points, books_.front()) {
  std::ranges::copy(points_.warnings(), std::back_inserter(warnings_));
  check_names();
  const std::vector<rules::Program> samples = compile_samples();
  if (std::ranges::any_of(samples, [](const rules::Program& one) { return !one.idle_gaps.empty(); }))
    seek_gaps(samples);
  std::map<const rules::Program*, std::vector<rules::RowId>> met;
  columns_ = choose_columns(samples, request_.measures, [&](const rules::Program& program) {
    if (!met.contains(&program)) met[&program] = rows_met(program);
    return met[&program];
  });
  reader_.emplace(columns_, samples.front().plan);
  for (const PrecisionGoal& goal : request_.effort.goals) {
    for (const rules::Program& sample : samples) goal_quantity(sample.plan, goal);
  }
}

void Sweep::check_names() const {
  std::map<std::string, std::string> options;
  std::vector<rules::Setting> all = points_.at(0).settings;
  for (const rules::Setting& fixed : request_.settings) options[fixed.name] = fixed.option;
  for (const rules::Setting& varied : all) {
    const auto [earlier, is_new] = options.emplace(varied.name, varied.option);
    if (is_new) continue;
    throw rules::BadInput(fmt::format("{} is given values twice, by {} and by {}; keep one",
                                      rules::in_quotes(varied.name), earlier->second, varied.option));
  }
}

// Keeps its warnings too.
rules::Program Sweep::compile_point(std::size_t number) {
  const SweepPoint point = points_.at(number);
  try {
    const rules::Adjusted adjusted = rules_at(point);
    rules::Program program = rules::compile(adjusted.crossing ? books_[point.overlay] : adjusted.book);
    if (!adjusted.crossing) sim::check_deployment(program);
    if (request_.best_play) static_cast<void>(PlayTask(*request_.best_play, adjusted.book, program));
    std::ranges::copy(books_[point.overlay].warnings, std::back_inserter(warnings_));
    std::ranges::copy(program.warnings, std::back_inserter(warnings_));
    return program;
  } catch (const rules::BadInput& error) {
    // A fault in the files themselves is no point's.
    if (number == 0) rules::compile(books_.front());
    blame(point, error);
  }
}

std::vector<rules::Program> Sweep::compile_samples() {
  std::vector<rules::Program> programs;
  for (const std::size_t number : points_.samples()) programs.push_back(compile_point(number));
  return programs;
}

// A gap in a table may be reached only at some point that is no sample. Among very many points, it is taken to be.
void Sweep::seek_gaps(const std::vector<rules::Program>& samples) {
  constexpr std::size_t most_compiled = 1000;
  Job grid;
  grid.axes = points_.axes();
  const std::size_t points = grid.points();
  if (points > most_compiled) {
    for (const rules::Program& sample : samples) std::ranges::copy(sample.idle_gaps, std::back_inserter(warnings_));
    return;
  }
  for (std::size_t number = 0; number < points; ++number) compile_point(number);
}

std::vector<rules::RowId> Sweep::rows_met(const rules::Program& program) const {
  constexpr std::uint64_t enough_to_see = 10'000;
  if (request_.exact) return Evidence(solve(program)).seen();
  const Effort& effort = request_.effort;
  return Evidence(runner_->play(program, {effort.seed, 1, std::min(effort.trials, enough_to_see)})).seen();
}

void Sweep::describe(Job& job) const {
  job.axes = points_.axes();
  job.columns = columns_;
  if (request_.best_play) job.best_play = search_terms(*request_.best_play);
  std::string rules_in_force;
  for (const rules::Rulebook& book : books_) rules_in_force += rules::fingerprint(book);
  std::set<std::string> settings;
  for (const rules::Setting& setting : request_.settings) settings.insert(setting.name + "=" + setting.value);
  rules_in_force += fmt::format("{}", fmt::join(settings, "\n"));
  job.points_hash = fmt::format("{:016x}", sim::stream_key(rules_in_force, points_.signature()));
}

rules::Rulebook Sweep::base_rules(std::size_t overlay) const {
  const rules::Adjusted adjusted = rules::adjust(books_[overlay], request_.settings);
  return adjusted.crossing ? books_[overlay] : adjusted.book;
}

RuleSheet Sweep::rule_sheet() const {
  const std::vector<std::string>& overlays = request_.points.overlays;
  std::vector<rules::Rulebook> books;
  for (std::size_t i = 0; i < books_.size(); ++i) books.push_back(base_rules(i));
  std::vector<NamedRules> others;
  for (std::size_t i = 1; i < books.size(); ++i) others.push_back({"the overlay " + overlays[i], &books[i]});
  const bool bare = overlays.empty() || overlays.front() == "none";
  RuleSheet sheet = rule_sheet_with_changes(
      {bare ? "the rules with no overlay" : "the rules with " + overlays.front(), &books.front()}, others);
  std::vector<std::string> varied;
  for (const rules::Setting& setting : points_.at(0).settings) varied.push_back(setting.name);
  if (varied.empty()) return sheet;
  sheet.about = fmt::format("Each point has its own {}, in place of what is shown here.{}{}",
                            rules::listed_with_and(varied), sheet.about.empty() ? "" : " ", sheet.about);
  return sheet;
}

std::vector<std::string> Sweep::inputs() const {
  std::vector<std::string> files;
  for (const rules::Rulebook& book : books_) std::ranges::copy(book.files, std::back_inserter(files));
  if (request_.points.file) files.push_back(*request_.points.file);
  return files;
}

rules::Adjusted Sweep::rules_at(const SweepPoint& point) const {
  std::vector<rules::Setting> settings = request_.settings;
  std::ranges::copy(point.settings, std::back_inserter(settings));
  return rules::adjust(books_[point.overlay], settings);
}

sim::ExactResult Sweep::solve(const rules::Program& program) const {
  return solve_beside_others(program, *request_.exact, large_solution_);
}

Record Sweep::play_program(rules::Program program, PointPart part, sim::Games games) const {
  if (request_.exact) {
    const sim::ExactResult solution = solve(program);
    return PointResult{.point = part.point,
                       .values = std::move(part.values),
                       .estimates = reader_->read(program.plan, solution),
                       .met = limits_met(program.plan, solution),
                       .unsolved = solution.left_out,
                       .wins = wins_of_sides(program.plan, solution),
                       .method = std::move(part.method)};
  }
  const bool is_whole = games.count == request_.effort.trials;
  Played played =
      is_whole ? play_with_effort(*runner_, program, request_.effort) : Played{runner_->play(program, games)};
  if (played.stopped) throw sim::Interrupted();
  part.tally = std::move(played.tally);
  part.plan = std::move(program.plan);
  if (!is_whole) return part;
  PointResult result = conclude_point(part, *reader_);
  result.precise = played.precise;
  return result;
}

Record Sweep::play(std::size_t number, sim::Games games) const {
  const SweepPoint point = points_.at(number);
  try {
    const rules::Adjusted adjusted = rules_at(point);
    if (adjusted.crossing)
      return PointResult{.point = number, .values = point.values, .left_out = adjusted.crossing->message};
    PointPart part{number, point.values};
    if (!request_.best_play) return play_program(rules::compile(adjusted.book), std::move(part), games);
    const GoodPlay play = play_for_version(*request_.best_play, adjusted.book, *runner_);
    part.method = method_key(play.found.method);
    return play_program(rules::compile(play.book), std::move(part), games);
  } catch (const rules::BadInput& error) {
    blame(point, error);
  }
}

void Sweep::blame(const SweepPoint& point, const rules::BadInput& error) const {
  refuse_under(error, "at the sweep's point " +
                          describe_point({.provenance = Provenance{}, .axes = points_.axes()}, point.values));
}

}  // namespace sandtable::analysis
