#include "analysis/experiments/tune/tune_findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/experiments/changed_rules.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

std::string targets_text(const TuneRequest& request) {
  std::vector<std::string> texts;
  texts.reserve(request.targets.size());
  for (const Target& target : request.targets) texts.push_back(target.text());
  return fmt::format("the target{} ({})", texts.size() == 1 ? "" : "s", fmt::join(texts, "; "));
}

// "win_rate.red 50.2% ± 0.2 (today 84.3%)".
std::string results_text(const TuneRequest& request, const Finalist& finalist, const Finalist* today) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < request.targets.size(); ++i) {
    const Quantity& quantity = request.targets[i].quantity;
    if (i > 0 && quantity.name == request.targets[i - 1].quantity.name) continue;
    texts.push_back(quantity.name + " " + show(amount_of(quantity, finalist.results[i])));
    if (today != nullptr && today->results[i].has_value()) {
      texts.back() += " (today " + show_value(amount_of(quantity, today->results[i])) + ")";
    }
  }
  return rules::listed_with_and(texts);
}

std::string space_size_text(const Space& space) {
  const double size = space.size();
  return size < 1e15 ? show_count(static_cast<std::uint64_t>(size)) : "over " + show_count(1'000'000'000'000'000);
}

std::string advice_after_miss(const TuneRequest& request, const Finalist& best) {
  if (!best.clearly) return "It misses by less than its interval, so more --trials may show that it will do.";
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
                        targets_text(request), made, results)};
  }
  if (!best.meets) {
    return {fmt::format("No setting in range {} {}. The closest is {}, with {}.",
                        tuning.exhaustive ? "meets" : "was found that meets", targets_text(request), made, results),
            advice_after_miss(request, best)};
  }
  std::vector<std::string> findings;
  if (settings.empty()) {
    findings.push_back(fmt::format("Today's rules already meet {}, with {}.", targets_text(request), results));
  } else {
    findings.push_back(fmt::format("Set {}. That gives {}, and meets {}.", made, results, targets_text(request)));
    if (tuning.today.meets) findings.emplace_back("Today's rules would also do.");
  }
  if (!best.clearly) findings.emplace_back("Its interval reaches outside the target; more --trials would settle it.");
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
      fmt::format("Tuned for {}: {}.", targets_text(request), results_text(request, best, nullptr)));
}

}  // namespace sandtable::analysis
