#include "analysis/experiments/matchups/matchup_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

std::vector<std::string> options_where(const Standing& standing, const std::function<bool(std::size_t)>& holds) {
  std::vector<std::string> names;
  for (std::size_t row = 0; row < standing.options.size(); ++row) {
    if (holds(row)) names.push_back(standing.options[row]);
  }
  return names;
}

std::vector<std::string> options_worth(const Standing& standing, Worth worth) {
  return options_where(standing, [&](std::size_t row) { return standing.worths[row] == worth; });
}

std::string best_head_to_head(const Standing& standing) {
  const ScoreTable& table = standing.table;
  const auto matches = [&](std::size_t row, bool won) {
    std::size_t count = 0;
    for (std::size_t column = 0; column < table.columns(); ++column)
      count += (won ? table.beats(row, column) : table.loses(row, column)) ? 1 : 0;
    return count;
  };
  const auto champions =
      options_where(standing, [&](std::size_t row) { return matches(row, true) + 1 == table.rows(); });
  const auto unbeaten = options_where(standing, [&](std::size_t row) { return matches(row, false) == 0; });
  if (!champions.empty()) return fmt::format("Best: {}, which beats every other option.", champions.front());
  if (unbeaten.empty()) return "No option is best: each is beaten by another.";
  if (table.is_exact()) return fmt::format("Best: {}, which nothing beats.", rules::listed_with_and(unbeaten));
  return fmt::format("Unsure what is best: nothing is known to beat {}.", rules::listed_with_and(unbeaten));
}

std::string best_for_side(const Standing& standing, const std::string& side, const std::string& opponent) {
  const auto leaders = options_where(standing, [&](std::size_t row) { return !standing.table.is_ever_outdone(row); });
  if (leaders.empty()) return fmt::format("No option is best for {}: it depends on what {} picks.", side, opponent);
  const auto not_ruled_out =
      options_where(standing, [&](std::size_t row) { return standing.worths[row] != Worth::never; });
  if (standing.table.is_exact() || (leaders.size() == 1 && leaders == not_ruled_out))
    return fmt::format("Best for {}, whatever {} picks: {}.", side, opponent, rules::listed_with_and(leaders));
  return fmt::format("Unsure what is best for {}: nothing is known to outdo {}.", side,
                     rules::listed_with_and(leaders));
}

std::string what_is_never_worth_taking(const Standing& standing) {
  const std::vector<std::string> never = options_worth(standing, Worth::never);
  const std::vector<std::string> unsure = options_worth(standing, Worth::unsure);
  if (never.empty() && unsure.empty()) return "Every option is worth taking against some opponent.";
  std::string text = never.empty() ? "" : fmt::format("Never worth taking: {}.", rules::listed_with_and(never));
  if (unsure.empty() || never.size() + 1 == standing.options.size()) return text;
  return fmt::format("{}{}Unsure whether ever worth taking: {}.", text, text.empty() ? "" : " ",
                     rules::listed_with_and(unsure));
}

std::string mix_in_words(const Standing& standing) {
  constexpr double loosely_known = 0.25;
  const ScoreTable& table = standing.table;
  std::vector<std::size_t> picked;
  double widest = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (standing.mix.shares[row].value > 0) picked.push_back(row);
    widest = std::max(widest, 2 * standing.mix.shares[row].half_width());
  }
  std::ranges::stable_sort(picked, std::greater{}, [&](std::size_t row) { return standing.mix.shares[row].value; });
  std::vector<std::string> parts;
  for (const std::size_t row : picked) {
    const double percent = 100 * standing.mix.shares[row].value;
    const std::string share = percent < 1 ? "under 1" : fmt::format("{:.0f}", std::min(percent, 99.0));
    parts.push_back(fmt::format("{} {}%", standing.options[row], share));
  }
  const std::string play = picked.size() == 1 ? "always picks " + standing.options[picked.front()]
                                              : "picks " + rules::listed_with_and(parts) + " of the time";
  std::string text = fmt::format("{} good player {}, and so scores at least {:.1f}% against anything.",
                                 table.is_exact() ? "A" : "On these results a", play,
                                 std::floor(1000 * standing.mix.secures + 1e-6) / 10);
  if (table.is_exact() && widest > 0) return text + " Other mixes do as well.";
  return widest > loosely_known ? text + " That mix is unsure: quite different ones may be as good." : text;
}

}  // namespace

Standing::Standing(ScoreTable its_table, std::vector<std::string> its_options)
    : table(std::move(its_table)), options(std::move(its_options)), mix(table.good_mix()) {
  for (std::size_t row = 0; row < table.rows(); ++row) worths.push_back(table.worth(row));
}

std::vector<std::string> advice_from(const Standing& standing, const std::string& side, const std::string& opponent) {
  if (standing.options.size() == 1) return {};
  if (side.empty()) return {best_head_to_head(standing), what_is_never_worth_taking(standing), mix_in_words(standing)};
  return {fmt::format("{} {} {}", best_for_side(standing, side, opponent), what_is_never_worth_taking(standing),
                      mix_in_words(standing))};
}

std::string ring_in_words(const ScoreTable& table, const Ring& ring, const std::vector<std::string>& options) {
  std::string text = options[ring.front()];
  std::vector<std::string> scores;
  for (std::size_t link = 0; link < ring.size(); ++link) {
    const std::size_t next = ring[(link + 1) % ring.size()];
    text += (link == 0 ? " beats " : ", which beats ") + options[next];
    scores.push_back(show(amount_of(table.score(ring[link], next), true)));
  }
  return fmt::format("{}. From both seats, the scores are {}.", text, rules::listed_with_and(scores));
}

std::string finding_on_rings(const ScoreTable& table, const std::vector<std::string>& options) {
  if (options.size() < 3) return "";
  const std::vector<Ring> rings = table.rings();
  if (rings.empty()) {
    return table.may_have_a_ring() ? "Unsure whether any options beat each other in a ring."
                                   : "No options beat each other in a ring.";
  }
  const std::string lead = rings.size() == 1 ? "A ring" : fmt::format("The clearest of {} rings", rings.size());
  return fmt::format("{}: {}", lead, ring_in_words(table, rings.front(), options));
}

std::string finding_on_seats(const ScoreTable& table, const std::string& side, const std::string& opponent) {
  const int lean = table.lean();
  const std::string score = show(amount_of((lean < 0 ? table.for_opponent() : table).mean_score(), true));
  if (lean != 0) {
    return fmt::format("The better seat is {}'s, which scores {} over all match-ups.", lean > 0 ? side : opponent,
                       score);
  }
  if (table.is_exact()) return "Over all match-ups, the seat is worth nothing.";
  return fmt::format("Unsure which seat is better: {}'s scores {} over all match-ups.", side, score);
}

}  // namespace sandtable::analysis
