#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "rules/book/load.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::rules {
namespace {

// FNV-1a over the book's parts as text, so that it is the same on every machine. Formulas count by their trees,
// and what only describes a rule does not count.
class BookHasher {
 public:
  template <class... Parts>
  void add(const Parts&... parts) {
    (take(parts), ...);
  }

  [[nodiscard]] std::string digest() const { return fmt::format("{:016x}", hash_); }

 private:
  void take(const std::string& text) {
    for (const char byte : fmt::format("{}:{}", text.size(), text)) {
      hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3ULL;
    }
  }

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number> || std::is_enum_v<Number>, int> = 0>
  void take(Number number) {
    take(fmt::format("{:.17g}", static_cast<double>(number)));
  }

  template <class Part>
  void take(const std::optional<Part>& part) {
    take(part.has_value());
    if (part) take(*part);
  }

  template <class Part>
  void take(const std::vector<Part>& parts) {
    take(parts.size());
    for (const Part& part : parts) take(part);
  }

  template <class Part>
  void take(const std::array<Part, 2>& pair) {
    add(pair[0], pair[1]);
  }

  void take(const Formula& formula) {
    take(static_cast<bool>(formula));
    if (formula) take(tree(formula));
  }

  void take(const Band& band) { band.empty() ? add(1, 0) : add(band.low, band.high); }
  void take(const Text& text) { take(text.value); }
  void take(const Syntax& x) { add(x.kind, x.word, x.alias, x.number, x.parts, x.who); }
  void take(const Param& x) { add(x.name, x.value, x.min, x.max, x.plausible); }
  void take(const Attribute& x) { add(x.name, x.of, x.start, x.one_of, x.gone, x.min, x.max); }
  void take(const Modifier& x) { add(x.name, x.condition, x.change, x.amount); }
  void take(const Step& x) { add(x.kind, x.head, x.order, x.episode, x.body, x.otherwise); }
  void take(const Value& x) { add(x.name, x.arguments, x.is, x.modifiers); }
  void take(const Test& x) { add(x.name, x.arguments, x.dice, x.target, x.at_most, x.modifiers); }
  void take(const Column& x) { x.band ? add(*x.band) : add(x.name); }
  void take(const Row& x) { add(x.name, x.bands, x.up_to, x.condition, x.gives, x.steps); }
  void take(const Table& x) { add(x.name, x.arguments, x.dice, x.on, x.by, x.columns, x.rows, x.results, x.modifiers); }
  void take(const Action& x) { add(x.name, x.arguments, x.steps); }
  void take(const Trigger& x) { add(x.name, x.on, x.who, x.condition, x.steps); }
  void take(const Phase& x) { add(x.name, x.each, x.order, x.steps); }
  void take(const Turn& x) { add(x.limit, x.step_limit, x.set_up, x.phases); }
  void take(const Victory& x) { add(x.wins, x.loses, x.score); }
  void take(const EpisodeLabel::Mark& x) { add(x.label, x.event); }
  void take(const EpisodeLabel& x) { add(x.name, x.first, x.marks); }
  void take(const Episode& x) { add(x.name, x.needs, x.labels); }
  void take(const Measure& x) {
    add(x.name, x.count, x.condition, x.amount, x.per, x.share_by, x.by, x.distribution);
    if (x.per_amount) add(x.per_amount);
  }
  void take(const Coordinate& x) { add(x.number, x.formula); }
  void take(const Region& x) { add(x.name, x.x, x.y, x.centre, x.radius); }
  void take(const Ground& x) { add(x.size, x.areas, x.water, x.crossings); }
  void take(const Assignment& x) { add(x.attribute, x.value); }
  void take(const Figure& x) { add(x.name, x.x, x.y, x.attributes); }
  void take(const Side& x) { add(x.name, x.home, x.count, x.attributes, x.figures); }

  std::uint64_t hash_ = 0xCBF29CE484222325ULL;
};

}  // namespace

std::string fingerprint(const Rulebook& book) {
  std::vector<Param> params = book.params;
  std::ranges::sort(params, {}, &Param::name);
  BookHasher hasher;
  hasher.add(params, book.attributes, book.values, book.tests, book.tables, book.actions, book.triggers, book.turn,
             book.victory, book.episodes, book.measures, book.headline, book.ground, book.sides);
  return hasher.digest();
}

}  // namespace sandtable::rules
