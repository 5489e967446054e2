#include "analysis/experiments/tune/tune_findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/experiments/changed_rules.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

// "the target (turns at most 6)", without any objective.
std::string targets_text(const TuneRequest& request) {
  std::vector<std::string> texts;
  for (const Target& target : request.targets) {
    if (!target.is_objective()) texts.push_back(target.text());
  }
  return fmt::format("the target{} ({})", texts.size() == 1 ? "" : "s", fmt::join(texts, "; "));
}

std::string wish_text(const TuneRequest& request) {
  if (request.objective() == nullptr) return targets_text(request);
  return request.objective()->text() + (request.has_limits() ? " within " + targets_text(request) : "");
}

// "'Wins, red' 50.2% ± 0.2 (today 84.3%)". Two measures that are set against each other come before their difference.
std::string results_text(const TuneRequest& request, const Finalist& finalist, const Finalist* today) {
  const std::vector<Criterion> criteria = request.criteria();
  std::set<std::string> told;
  std::vector<std::string> texts;
  const auto tell = [&](const std::string& name, const std::string& called) {
    if (!told.insert(name).second) return;
    const auto i = static_cast<std::size_t>(std::ranges::find(criteria, name, &Criterion::name) - criteria.begin());
    texts.push_back(called + " " + show(criteria[i].amount(finalist.results[i])));
    if (today != nullptr && today->results[i].has_value() && !criteria[i].minus) {
      texts.back() += " (today " + show_value(criteria[i].amount(today->results[i])) + ")";
    }
  };
  for (const Target& target : request.targets) {
    for (const Quantity& quantity : target.criterion.quantities())
      tell(quantity.name, rules::in_quotes(quantity.title));
    tell(target.criterion.name(), "a difference of");
  }
  return rules::listed_with_and(texts);
}

std::string space_size_text(const Space& space) {
  const double size = space.size();
  return size < 1e15 ? show_count(static_cast<std::uint64_t>(size)) : "over " + show_count(1'000'000'000'000'000);
}

std::string advice_after_miss(const TuneRequest& request, const Finalist& best) {
  std::vector<std::string> at_ends;
  for (std::size_t i = 0; i < best.candidate.size(); ++i) {
    const Dial& dial = request.space.dials()[i];
    const bool at_end = best.candidate[i] == 0 || best.candidate[i] + 1 == dial.stops.size();
    if (at_end && request.space.stop(best.candidate, i).change > 0) at_ends.push_back(dial.knob.name);
  }
  if (at_ends.empty()) return "Try a finer step, a wider tolerance (M=V+-T) or something else to vary.";
  return fmt::format("It has {} at the end of the range: widen that, or vary something else.",
                     rules::listed_with_and(at_ends));
}

std::string advice_when_unsure(const TuneRequest& request, const TunePlan& plan) {
  const bool has_record = std::ranges::any_of(
      request.targets, [](const Target& target) { return target.criterion.quantity.kind == Quantity::Kind::longest; });
  if (has_record) return "More games might always show a longer one; aim at p99, or use --exact.";
  if (plan.trials >= plan.trials_needed) return "More --trials may settle it.";
  return fmt::format("Leave out --trials to play the {} that this needs.", show_count(plan.trials_needed, "game"));
}

std::string objective_sentence(const TuneRequest& request, const Tuning& tuning) {
  const Target& objective = *request.objective();
  const std::string among = request.has_limits() ? " that is on target" : "";
  if (tuning.finalists.front().is_best == Verdict::yes) {
    return fmt::format("No setting in range{} takes {} {}{}.", among, rules::in_quotes(objective.criterion.title()),
                       objective.relation == Target::Relation::highest ? "higher" : "lower",
                       request.exact ? "" : " by more than " + objective.tolerance_text());
  }
  return fmt::format("It is unsure whether that is {} of any setting{}, as {}", objective.text(), among,
                     tuning.exhaustive
                         ? "the dice have not ruled out the others. " + advice_when_unsure(request, tuning.plan)
                         : "not every one was tried.");
}

std::string success_sentence(const TuneRequest& request, const std::vector<rules::Setting>& settings,
                             const std::string& results) {
  const std::string meets = request.has_limits() ? ", and meets " + targets_text(request) : "";
  if (!settings.empty()) return fmt::format("Set {}. That gives {}{}.", settings_text(settings), results, meets);
  if (request.objective() != nullptr) return fmt::format("Keep today's rules. That gives {}{}.", results, meets);
  return fmt::format("Today's rules already meet {}, with {}.", targets_text(request), results);
}

std::string dial_range_text(const Dial& dial) {
  const std::vector<Dial::Stop>& stops = dial.stops;
  if (stops.size() == 1) return dial.knob.name + " " + stops.front().text;
  return fmt::format("{} {} to {}", dial.knob.name, stops.front().text, stops.back().text);
}

}  // namespace

std::vector<std::string> tune_findings(const TuneRequest& request, const Tuning& tuning) {
  const Finalist& best = tuning.finalists.front();
  const std::vector<rules::Setting> settings = request.space.settings(best.candidate);
  const std::string results = results_text(request, best, settings.empty() ? nullptr : &tuning.today);
  const std::string made = settings_text(settings);
  if (tuning.stopped) {
    return {fmt::format("Interrupted. The best so far for {} is {}, with {}. It has not been confirmed on fresh dice.",
                        wish_text(request), made, results)};
  }
  if (best.meets == Verdict::no && !request.has_limits()) {
    return {fmt::format("No setting that was tried gave {} a value.",
                        rules::in_quotes(request.objective()->criterion.title()))};
  }
  if (best.meets == Verdict::no) {
    return {fmt::format("No setting in range {} {}. The closest{} is {}, with {}.",
                        tuning.hopeless ? "meets" : "was found that meets", targets_text(request),
                        request.exact && tuning.exhaustive ? "" : " found", made, results),
            advice_after_miss(request, best)};
  }
  if (best.meets == Verdict::unsure) {
    return {fmt::format("The best found is {}, with {}. It is unsure whether that is within {}.", made, results,
                        targets_text(request)),
            advice_when_unsure(request, tuning.plan)};
  }
  std::vector<std::string> findings{success_sentence(request, settings, results)};
  const bool today_will_do = !settings.empty() && tuning.today.meets == Verdict::yes;
  if (request.objective() == nullptr) {
    if (today_will_do) findings.emplace_back("Today's rules would also do.");
    return findings;
  }
  findings.push_back(objective_sentence(request, tuning));
  if (today_will_do && request.judge().beats(tuning.today.results, best.results) == Verdict::yes) {
    findings.emplace_back("Today's rules do better.");
  }
  return findings;
}

std::vector<std::string> tune_notes(const TuneRequest& request, const Tuning& tuning) {
  std::vector<std::string> ranges;
  for (const Dial& dial : request.space.dials()) ranges.push_back(dial_range_text(dial));
  std::vector<std::string> notes{
      fmt::format("Tried {} of the {} settings of {}.{}", show_count(tuning.tried), space_size_text(request.space),
                  fmt::join(ranges, ", "),
                  tuning.exhaustive ? "" : " A better one may have been missed; --candidates raises the limit.")};
  if (!request.exact && !tuning.stopped) {
    notes.push_back(
        fmt::format("The search played {} games. The figures shown come from other dice, with 95% intervals.",
                    show_count(tuning.search_games)));
  }
  return notes;
}

std::string winner_overlay(const TuneRequest& request, const Tuning& tuning) {
  const Finalist& best = tuning.finalists.front();
  return rules::overlay_text(
      request.book, request.space.settings(best.candidate),
      fmt::format("Tuned for {}: {}.{}", wish_text(request), results_text(request, best, nullptr),
                  best.verdict() == Verdict::yes ? "" : " Whether that is reached is unsure."));
}

}  // namespace sandtable::analysis
