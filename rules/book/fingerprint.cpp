// The `rules_hash` of results. Stored results carry it, so what a released file hashes to never changes.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <type_traits>
#include <utility>

#include "rules/book/load.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {
namespace {

// Format 1's enumerators hash as these numerals, however the enums are ordered. A new one takes its own name.
// clang-format off
std::string_view code_of(Owner owner) {
  switch (owner) {
    using enum Owner;
    case figure: return "0"; case side: return "1"; case game: return "2";
  }
  return {};
}

std::string_view code_of(Change change) {
  switch (change) {
    using enum Change;
    case becomes: return "0"; case add: return "1"; case times: return "2"; case floor: return "3";
    case cap: return "4"; case either: return "5"; case both: return "6";
  }
  return {};
}

std::string_view code_of(Edge edge) {
  switch (edge) {
    using enum Edge;
    case none: return "0"; case west: return "1"; case east: return "2"; case south: return "3";
    case north: return "4";
  }
  return {};
}

std::string_view code_of(Rounding round) {
  switch (round) {
    using enum Rounding;
    case unstated: return "unstated"; case down: return "down"; case up: return "up";
  }
  return {};
}

std::string_view code_of(Step::Kind kind) {
  switch (kind) {
    using enum Step::Kind;
    case line: return "0"; case when: return "1"; case repeat: return "2"; case repeat_while: return "3";
    case for_each: return "4"; case episode: return "5";
  }
  return {};
}

std::string_view code_of(Syntax::Kind kind) {
  switch (kind) {
    using enum Syntax::Kind;
    case number: return "0"; case fraction: return "1"; case quoted: return "2"; case name: return "3";
    case indexed: return "4"; case dice: return "5"; case test: return "6"; case table: return "7";
    case negation: return "8"; case binary: return "9"; case one_of: return "10"; case conditional: return "11";
    case group: return "12"; case sequence: return "13"; case let: return "14"; case assign: return "15";
    case when: return "16"; case move: return "17"; case announce: return "18"; case stop: return "19";
    case end_game: return "20"; case narration: return "21"; case order: return "22"; case split: return "23";
    case pool: return "pool"; case cards: return "cards"; case choice: return "choice";
  }
  return {};
}
// clang-format on

// A field that only describes a rule, or says where it was written.
struct Ignored {};
template <class Field>
Ignored ignored(const Field& /*field*/) {
  return {};
}

// A field that counts only where a file uses it, so that the files from before it keep their hashes.
template <class Field>
struct IfUsed {
  std::string_view key;
  const Field* field;
  bool used;
};
template <class Field>
IfUsed<Field> if_used(std::string_view key, const Field& field) {
  if constexpr (requires { field.empty(); }) {
    return {key, &field, !field.empty()};
  } else {
    return {key, &field, static_cast<bool>(field)};
  }
}

struct AnyField {
  template <class Field>
  operator Field&() const&& {
    std::abort();
  }  // only ever asked about, never called
};
template <class Part, std::size_t... index>
constexpr bool takes_initialisers(std::index_sequence<index...> /*count*/) {
  return requires { Part{(void(index), AnyField{})...}; };
}
// A base class counts as one.
template <class Part, std::size_t count>
constexpr bool has_fields = takes_initialisers<Part>(std::make_index_sequence<count>()) &&
                            !takes_initialisers<Part>(std::make_index_sequence<count + 1>());

// FNV-1a over the book's parts as text, so that it is the same on every machine. Formulas count by their trees.
class BookHasher {
 public:
  template <class Part, class... Fields>
  void fields(const Part& /*part*/, const Fields&... all) {
    static_assert(has_fields<Part, sizeof...(Fields)>, "list the new field here, as if_used or as ignored");
    (take(all), ...);
  }

  [[nodiscard]] std::string digest() const { return fmt::format("{:016x}", hash_); }

 private:
  void take(std::string_view text) {
    for (const char byte : fmt::format("{}:{}", text.size(), text)) {
      hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3ULL;
    }
  }

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  void take(Number number) {
    take(fmt::format("{:.17g}", static_cast<double>(number)));
  }

  template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
  void take(Enum value) {
    take(code_of(value));
  }

  template <class Part>
  void take(const std::optional<Part>& part) {
    take(part.has_value());
    if (part) take(*part);
  }

  template <class Part>
  void take(const std::shared_ptr<Part>& part) {
    take(part != nullptr);
    if (part) take(*part);
  }

  template <class Part>
  void take(const std::vector<Part>& parts) {
    take(parts.size());
    for (const Part& part : parts) take(part);
  }

  template <class Part>
  void take(const std::array<Part, 2>& pair) {
    for (const Part& part : pair) take(part);
  }

  template <class Field>
  void take(const IfUsed<Field>& later) {
    if (!later.used) return;
    if (!later.key.empty()) take(later.key);
    take(*later.field);
  }

  void take(const Formula& formula) {
    take(static_cast<bool>(formula));
    if (formula) take(tree(formula));
  }

  static const Entry& entry(const Entry& base) { return base; }
  static const Rule& rule(const Rule& base) { return base; }

  static void take(Ignored /*field*/) {}
  void take(const Text& x) { fields(x, x.value, ignored(x.place)); }
  void take(const Entry& x) {
    fields(x, x.name, ignored(x.place), ignored(x.about), ignored(x.basis), ignored(x.from_overlay));
  }
  void take(const Rule& x) { fields(x, entry(x), x.arguments); }
  void take(const Band& x) { fields(x, x.empty() ? 1 : x.low, x.empty() ? 0 : x.high, ignored(x.place)); }
  void take(const Syntax& x) {
    fields(x, x.kind, x.word, x.alias, x.number, x.parts, x.who, ignored(x.phrase), ignored(x.begin), ignored(x.end));
  }
  void take(const Param& x) { fields(x, entry(x), x.value, x.min, x.max, x.plausible); }
  void take(const Attribute& x) {
    fields(x, entry(x), x.of, x.start, x.one_of, x.gone, x.min, x.max, ignored(x.track), ignored(x.quiet),
           if_used("profiles", x.profiles));
  }
  void take(const Stat::Item& x) { fields(x, x.label, x.count); }
  void take(const Stat& x) { fields(x, entry(x), x.value, x.items); }
  void take(const Profile& x) {
    std::vector<Stat> stats = x.stats;
    std::ranges::sort(stats, {}, &Stat::name);
    fields(x, entry(x), stats);
  }
  // The columns follow from the cells.
  void take(const ProfileSet& x) { fields(x, entry(x), ignored(x.columns), x.rows, if_used("deck", x.is_deck)); }
  void take(const Hand& x) { fields(x, entry(x), x.of, x.deck, ignored(x.quiet)); }
  void take(const DieFace& x) { fields(x, x.number, x.symbols); }
  void take(const Die& x) { fields(x, entry(x), x.faces); }
  void take(const Modifier& x) { fields(x, entry(x), x.condition, x.change, x.amount); }
  void take(const Step& x) { fields(x, x.kind, x.head, x.order, x.episode, x.body, x.otherwise); }
  void take(const Value& x) { fields(x, rule(x), x.is, x.modifiers); }
  void take(const Test& x) {
    fields(x, rule(x), x.dice, x.target, x.at_most, x.modifiers, ignored(x.say), ignored(x.passed), ignored(x.failed),
           ignored(x.quiet));
  }
  void take(const Column& x) { x.band ? fields(x, ignored(x.name), *x.band) : fields(x, x.name, ignored(x.band)); }
  void take(const Row& x) { fields(x, entry(x), x.bands, x.up_to, x.condition, x.gives, x.steps); }
  void take(const Table& x) {
    fields(x, rule(x), x.dice, x.on, x.by, x.columns, x.rows, x.results, x.modifiers, ignored(x.say), ignored(x.quiet),
           if_used("round", x.round));
  }
  void take(const Action& x) { fields(x, rule(x), x.steps); }
  void take(const Choice::Option& x) { fields(x, entry(x), x.condition, x.steps); }
  void take(const Choice::Sight& x) { fields(x, entry(x), x.is); }
  void take(const Choice& x) {
    fields(x, rule(x), x.options, x.among, x.from, x.to, x.sees, x.script, x.by, ignored(x.quiet));
  }
  void take(const Json& x) { fields(x, ignored(x.kind), x.text, x.key, x.items, ignored(x.from_sheet)); }
  // The kind follows from the rest, since a policy's key is hashed with it.
  void take(const ChoicePlan& x) { fields(x, x.choice, ignored(x.kind), x.script, x.policy); }
  void take(const Plan& x) { fields(x, x.weight, x.choices); }
  void take(const Strategy& x) { fields(x, x.side, x.plans, ignored(x.found_for)); }
  void take(const Trigger& x) { fields(x, entry(x), x.on, x.who, x.condition, x.steps); }
  void take(const Phase& x) { fields(x, entry(x), x.each, x.order, x.steps); }
  void take(const Turn& x) { fields(x, ignored(x.name), x.limit, x.step_limit, x.set_up, x.phases); }
  void take(const Victory& x) { fields(x, x.wins, x.loses, x.score, ignored(x.about), ignored(x.basis)); }
  void take(const EpisodeLabel::Mark& x) { fields(x, x.label, x.event); }
  void take(const EpisodeLabel& x) { fields(x, entry(x), x.first, x.marks); }
  void take(const Episode& x) { fields(x, entry(x), x.needs, x.labels); }
  void take(const Measure& x) {
    fields(x, entry(x), ignored(x.title), x.count, x.condition, x.amount, x.per, x.share_by, x.by, x.distribution,
           if_used("", x.per_amount), ignored(x.percent));
  }
  void take(const Coordinate& x) { fields(x, x.number, x.formula, ignored(x.place)); }
  void take(const Region& x) { fields(x, entry(x), x.x, x.y, x.centre, x.radius, if_used("group", x.groups)); }
  void take(const Ground& x) { fields(x, x.size, x.areas, x.water, x.crossings, ignored(x.about), ignored(x.basis)); }
  void take(const Assignment& x) { fields(x, x.attribute, x.value); }
  void take(const Copies& x) { fields(x, x.count, x.spacing); }
  void take(const Figure& x) {
    fields(x, entry(x), x.x, x.y, x.attributes, if_used("copies", x.copies), if_used("changes_copy", x.changes_copy));
  }
  void take(const Army::Count& x) { fields(x, x.label, x.figures); }
  void take(const Army& x) { fields(x, x.attribute, x.counts); }
  void take(const Side& x) {
    fields(x, entry(x), x.home, x.count, x.attributes, x.figures, if_used("army", x.armies),
           if_used("deploy", x.deploy));
  }

  std::uint64_t hash_ = 0xCBF29CE484222325ULL;
};

}  // namespace

std::string fingerprint(const Rulebook& book) {
  std::vector<Param> params = book.params;
  std::ranges::sort(params, {}, &Param::name);
  BookHasher hasher;
  hasher.fields(book, ignored(book.title), ignored(book.about), ignored(book.credits), params,
                if_used("profiles", book.profiles), if_used("dice", book.dice), book.attributes,
                if_used("hands", book.hands), book.values, book.tests, book.tables, book.actions,
                if_used("choices", book.choices), if_used("strategies", book.strategies), if_used("bans", book.bans),
                book.triggers, book.turn, book.victory, book.episodes, book.measures, book.headline, book.ground,
                book.sides, ignored(book.rivals), ignored(book.files), ignored(book.warnings));
  return hasher.digest();
}

}  // namespace sandtable::rules
