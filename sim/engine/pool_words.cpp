#include "sim/engine/pool_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <vector>

#include "rules/text/unicode.hpp"

namespace sandtable::sim {
namespace {

using rules::PoolStep;
constexpr std::size_t most_dice_listed = 60;

std::string dice_words(const rules::Code& code, std::span<const Shown> dice) {
  if (dice.size() > most_dice_listed) return fmt::format("{} dice", dice.size());
  std::vector<std::string> words;
  for (const Shown die : dice) words.push_back(face_words(code, die));
  return fmt::format("{}", fmt::join(words, ", "));
}

// With a space before it, unless it goes without saying.
std::string test_words(const rules::Code& code, const PoolThrow& asked, const rules::DieTest& test) {
  using Kind = rules::DieTest::Kind;
  std::vector<std::string> values;
  for (const rules::PoolNumber one : test.values)
    values.push_back(test.kind == Kind::symbols ? code.labels[asked.value(one)] : std::to_string(asked.value(one)));
  if (test.kind == Kind::highest_face) return "";
  if (test.kind == Kind::at_least) return fmt::format(" {}+", values[0]);
  if (test.kind == Kind::at_most) return fmt::format(" <= {}", values[0]);
  if (values.size() == 1) return fmt::format(" {}{}", test.negated ? "!= " : "", values[0]);
  return fmt::format(" {}in ({})", test.negated ? "not " : "", fmt::join(values, ", "));
}

std::string written_step(const rules::Code& code, const PoolThrow& asked, const PoolStep& step) {
  constexpr std::array names{"reroll",      "explode",      "compound",    "reroll lowest", "reroll highest",
                             "keep lowest", "keep highest", "drop lowest", "drop highest"};
  const char* name = names.at(static_cast<std::size_t>(step.kind));
  return step.ranks() ? fmt::format(" {} {}", name, asked.value(step.amount))
                      : fmt::format(" {}{}", name, test_words(code, asked, step.test));
}

std::vector<std::string> sorted_parts(std::string_view face) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at <= face.size();) {
    const std::size_t end = std::min(face.find('+', at), face.size());
    std::string& part = parts.emplace_back(rules::case_folded(face.substr(at, end - at)));
    std::ranges::replace(part, ' ', '_');
    at = end + 1;
  }
  std::ranges::sort(parts);
  return parts;
}

}  // namespace

std::string face_words(const rules::Code& code, Shown die) {
  std::vector<std::string> parts;
  if (number_of(die) != 0 || symbols_of(die) == 0) parts.push_back(std::to_string(number_of(die)));
  for (const int label : code.pools.symbols[symbols_of(die)]) parts.push_back(code.labels[label]);
  return fmt::format("{}", fmt::join(parts, "+"));
}

std::string die_words(const PoolThrow& asked, int kind) {
  const rules::NamedDie* named = asked.named(kind);
  return named != nullptr ? fmt::format("d({})", named->name) : fmt::format("d{}", asked.sides(kind));
}

std::string pool_words(const rules::Code& code, const PoolThrow& asked) {
  std::vector<std::string> kinds;
  for (int kind = 0; kind < asked.kinds(); ++kind) {
    kinds.push_back((asked.count(kind) == 1 ? "" : std::to_string(asked.count(kind))) + die_words(asked, kind));
    for (const PoolStep& step : asked.pool->steps) {
      if (step.dice != ~0U && ((step.dice >> kind) & 1U) != 0) kinds.back() += written_step(code, asked, step);
    }
  }
  std::string words = kinds.size() == 1 ? kinds[0] : fmt::format("pool({})", fmt::join(kinds, ", "));
  for (const PoolStep& step : asked.pool->steps) {
    if (step.dice == ~0U) words += written_step(code, asked, step);
  }
  using Reading = rules::DicePool::Reading;
  if (asked.pool->reading == Reading::count) words += " count" + test_words(code, asked, asked.pool->counted);
  return asked.pool->reading == Reading::largest_set ? words + " largest set" : words;
}

std::string step_words(const rules::Code& code, const PoolStep* step, std::span<const Shown> chosen,
                       std::span<const Shown> fresh) {
  if (step == nullptr) return dice_words(code, fresh);
  if (!step->throws()) return "keeps " + dice_words(code, chosen);
  const char* verb = chosen.size() == 1 ? "explodes" : "explode";
  return fmt::format("{} {}: {}", dice_words(code, chosen), step->is_open_ended() ? verb : "thrown again",
                     dice_words(code, fresh));
}

std::optional<int> find_side(const rules::Code& code, const PoolThrow& asked, int kind, std::string_view typed) {
  const std::vector<std::string> wanted = sorted_parts(typed);
  for (int side = 1; side <= asked.sides(kind); ++side) {
    if (sorted_parts(face_words(code, asked.face(kind, side))) == wanted) return side;
  }
  return std::nullopt;
}

}  // namespace sandtable::sim
