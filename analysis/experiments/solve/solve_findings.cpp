// Sides' names may be singular or plural, so no verb agrees with them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/experiments/solve/solve_wording.hpp"
#include "analysis/experiments/solve/umpire.hpp"
#include "analysis/experiments/solve/verdicts.hpp"
#include "analysis/replay/phrases.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

class SolveAnswers {
 public:
  SolveAnswers(const Solution& solution, const PlayStudy& study)
      : solution_(&solution), study_(&study), words_(solution), first_(solution.first_free()) {}

  [[nodiscard]] std::string balance() const {
    const Estimate score = solution_->score(first_);
    std::string text = fmt::format("{}, {} is {}.", conditions(), words_.score_name(first_), in_full(score));
    const Pairing* script = study_->find(first_, PlayStyle::script, PlayStyle::script);
    if (script == nullptr || !score.has_value()) return text;
    const Estimate change = times(1, unpaired_difference(score, script->score));
    text += fmt::format(" {} it is {}", capitalised(words_.before(*study_)), show(words_.score(script->score)));
    // The interval is of the dice alone, and another search might find other play.
    const char* mover = solution_->is_best() ? "good play" : "this play";
    if (change.low > 0 || change.high < 0)
      return text + fmt::format(", so {} moves it by {}.", mover, show(words_.change(change)));
    return text + (change.low == change.high ? " too." : ", which is within noise of that.");
  }

  [[nodiscard]] std::string options() const {
    if (study_->options.empty()) return "";
    std::string text;
    const auto add = [&](const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; };
    if (const OptionUse* trick = dearest(OptionVerdict::trick)) {
      add(fmt::format("A trick: {} takes {} {} of the time, and the script {}; banning it costs {}.", words_.play(),
                      name(*trick), show_value(amount_of(trick->taken, true)),
                      show_value(amount_of(trick->taken_by_script, true)), words_.size(trick->cost)));
    }
    if (const std::string always = names(OptionVerdict::always); !always.empty())
      add(fmt::format("No real choice: {} nearly always takes {}.", words_.play(), always));
    if (const std::string dead = names(OptionVerdict::dead); !dead.empty())
      add(fmt::format("Dead: {} has next to no use for {}.", words_.play(), dead));
    if (is_stand_off(*study_)) {
      add(fmt::format("A stand-off: nobody wins {} of games, against {} before.", show(amount_of(study_->unwon, true)),
                      show(amount_of(study_->unwon_by_script, true))));
    }
    if (!text.empty()) return text;
    add("No trick, dead option or stand-off was found.");
    if (const OptionUse* needed = dearest(OptionVerdict::needed); needed != nullptr && !needed->option.empty())
      add(fmt::format("Banning {} costs {}.", name(*needed), words_.size(needed->cost)));
    return text;
  }

  [[nodiscard]] std::string skill() const {
    const std::vector<SideSkill> sides = skill_of_sides(*solution_, *study_);
    if (sides.empty()) return "";
    // The sides' figures share their games, so their margins are averaged as they are.
    Estimate gain = certain(0);
    double luck = 0;
    const auto count = static_cast<double>(sides.size());
    for (const SideSkill& side : sides) {
      gain.value += side.over_random.value / count;
      gain.low += side.over_random.low / count;
      gain.high += side.over_random.high / count;
      luck += side.luck / count;
    }
    if (!gain.has_value() || std::isnan(luck)) return "";
    const std::string gains = fmt::format("gains {} over random play{}", words_.size(gain),
                                          sides.size() > 1 ? ", on average over the sides" : "");
    // As in a game without dice, where only the random player's whims would pass for luck.
    if (std::ranges::all_of(sides, &SideSkill::never_varies)) {
      return fmt::format("No luck showed under {}: all {} gave the same result. That play {}.", words_.play(),
                         show_count(solution_->tally.games, "game"), gains);
    }
    const char* verdict = "Skill and luck weigh about the same";
    if (gain.low > 1.25 * luck) verdict = "Skill outweighs luck";
    if (gain.high < 0.8 * luck) verdict = "Luck outweighs skill";
    if (gain.high - gain.low > luck && gain.low <= 1.25 * luck && gain.high >= 0.8 * luck)
      verdict = "The games are too few to weigh skill against luck";
    return fmt::format("{}: {} {}, and luck moves one game's result by about {}.", verdict, words_.play(), gains,
                       solution_->task.goal.is_percent() ? fmt::format("{:.0f} pts", 100 * luck)
                                                         : fmt::format("{:g}", two_digits(luck)));
  }

  [[nodiscard]] std::string orders() const {
    std::vector<std::string> parts;
    for (const SideOrders& side : study_->orders) {
      std::size_t lines = 0;
      for (const ChoiceOrders& choice : side.choices) lines += choice.lines.size();
      const bool gains = side.loss.high < 0 && !is_trifling(side.loss, study_->margin);
      std::string part = fmt::format("{} for {} {}{} {}", show_count(lines, "plain order"), words_.side(side.side),
                                     gains ? "gain" : "lose", lines == 1 ? "s" : "",
                                     gains ? words_.size(times(-1, side.loss)) : loss(side.loss));
      if (side.loss_to_reply.low > side.loss.high + study_->margin / 10)
        part += fmt::format(" (the loss is {} once the other side adapts)", words_.size(side.loss_to_reply));
      parts.push_back(std::move(part));
    }
    if (parts.empty()) return "";
    return fmt::format("At the table, in place of {}, {}.", words_.play(), rules::listed_with_and(parts));
  }

  [[nodiscard]] std::string trust() const {
    const FoundPlay& found = solution_->play.found;
    if (solution_->is_learned()) {
      return "This play was learned, and better may exist." + replies() + seeds() +
             (is_unsettled(*study_, solution_->task.free) ? " So the answer is unsettled; try more --effort." : "");
    }
    std::string text =
        fmt::format("Worked out by {} over {}",
                    found.method == Method::backward_induction ? "backward induction" : "regret minimisation",
                    show_count(found.states, "position"));
    if (!found.gap) return text + ", but not to the end." + replies();
    text += solution_->all_free() ? ": no side could gain more than " : ": no other play could gain more than ";
    text += words_.gap() + (solution_->all_free() ? " by playing otherwise." : ".");
    if (!solution_->is_best()) text += " That is too wide to be sure of this play.";
    return text + replies();
  }

 private:
  static double two_digits(double number) { return std::stod(fmt::format("{:.1e}", number)); }

  [[nodiscard]] std::string conditions() const {
    std::string play = solution_->is_learned() ? "the strong play found" : words_.play();
    if (solution_->play.found.stopped) play = "the play found so far";
    if (solution_->all_free()) return "Under " + play;
    const bool has_strategies = std::ranges::any_of(solution_->given->strategies, [&](const rules::Strategy& given) {
      return given.side.value != words_.side(first_);
    });
    return fmt::format("Under {} for {}, against the {} of {}", play, words_.side(first_),
                       has_strategies ? "given play" : "script", words_.others(first_));
  }

  [[nodiscard]] std::string in_full(const Estimate& score) const {
    std::string shown = show(words_.score(score));
    if (!solution_->exact || !score.has_value()) return shown;
    const std::string full = fmt::format("{:.7f}", std::abs(score.value) < 5e-8 ? 0 : score.value);
    return solution_->task.goal.is_percent() ? fmt::format("{} ({})", shown, full) : full;
  }

  [[nodiscard]] std::string name(const OptionUse& use) const {
    // A ban may have left another side only one option of the same choice.
    const bool one_side =
        solution_->play.book.bans.empty() &&
        std::ranges::all_of(study_->options, [&](const OptionUse& other) { return other.side == use.side; });
    return (one_side ? "" : words_.side(use.side) + ".") + use.choice + "." + use.option;
  }

  [[nodiscard]] std::string names(OptionVerdict verdict) const {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> all;
    for (const OptionUse& use : study_->options) {
      if (judge_option(use, *study_) == verdict) all.push_back(name(use));
    }
    if (const std::size_t count = all.size(); count > most_named) {
      all.resize(most_named - 1);
      all.push_back(fmt::format("{} more", count - all.size()));
    }
    return all.empty() ? "" : rules::listed_with_and(all);
  }

  [[nodiscard]] const OptionUse* dearest(OptionVerdict verdict) const {
    const OptionUse* found = nullptr;
    for (const OptionUse& use : study_->options) {
      if (judge_option(use, *study_) == verdict && (found == nullptr || use.cost.value > found->cost.value))
        found = &use;
    }
    return found;
  }

  [[nodiscard]] std::string loss(const Estimate& lost) const {
    if (is_trifling(lost, study_->margin)) return trifle_in_words(lost);
    return lost.low > 0 || !lost.has_value() ? words_.size(lost) : "no more than " + bound(lost.high, lost, true);
  }

  // An end of the interval, rounded outward at the digits of the whole.
  [[nodiscard]] std::string bound(double end, const Estimate& whole, bool is_upper) const {
    const bool percent = solution_->task.goal.is_percent();
    const int decimals = shown_decimals(words_.change(whole));
    double places = 1;
    for (int i = 0; i < decimals; ++i) places *= 10;
    const double scaled = end * (percent ? 100 : 1) * places;
    return fmt::format("{:.{}f}{}", (is_upper ? std::ceil(scaled) : std::floor(scaled)) / places, decimals,
                       percent ? " pts" : "");
  }

  [[nodiscard]] std::string replies() const {
    std::vector<std::string> parts;
    for (const ReplyGain& reply : study_->replies) {
      if (!(reply.gain.low > 0)) continue;
      const bool is_own = !solution_->all_free() && reply.side == first_;
      parts.push_back(
          fmt::format("{} {} gains {}", is_own ? "more learning for" : "a reply by", words_.side(reply.side),
                      reply.exact ? words_.size(reply.gain) : "at least " + bound(reply.gain.low, reply.gain, false)));
    }
    if (parts.empty() && study_->replies.empty()) return "";
    if (parts.empty()) {
      return std::ranges::all_of(study_->replies, &ReplyGain::exact)
                 ? " No reply gains anything."
                 : " No reply that was found gains more than noise.";
    }
    return " Against it, " + rules::listed_with_and(parts) + ".";
  }

  [[nodiscard]] std::string seeds() const {
    std::vector<Estimate> scores = study_->by_seed;
    std::erase_if(scores, [](const Estimate& score) { return !score.has_value(); });
    if (scores.size() < 2) return "";
    const auto [least, most] = std::ranges::minmax(scores, {}, &Estimate::value);
    return fmt::format(" Learning from {} seeds gave {} to {}.", scores.size(), show_value(words_.score(least)),
                       show_value(words_.score(most)));
  }

  const Solution* solution_;
  const PlayStudy* study_;
  SolveWording words_;
  int first_;
};

}  // namespace

std::vector<std::string> solve_findings(const Solution& solution, const PlayStudy& study) {
  const SolveAnswers answers(solution, study);
  std::vector<std::string> findings{answers.balance(), study.stopped ? "" : answers.options(), answers.skill(),
                                    answers.orders(), answers.trust()};
  std::erase(findings, "");
  return findings;
}

}  // namespace sandtable::analysis
