// Where a choice has no "sees", a player sees the whole table. This picks out the things on it that a strategy for a
// large game can go by, each as a formula that the choice's script could use.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "rules/compile/bind/choices.hpp"

namespace sandtable::rules {
namespace {

// Each thing is worked out at every decision, so there must not be many.
constexpr std::size_t most_seen = 64, most_seen_of_option = 16;
constexpr std::size_t most_named_owners = 4, most_named_cards = 20, most_totals = 3, most_areas_seen = 4;

std::string written_name(const std::string& name) { return is_usable_name(name) ? name : "'" + name + "'"; }

bool is_assigned(const Rulebook& book, std::string_view name, bool may_be_indexed) {
  return any_step(book, [&](const Syntax& one) {
    return one.kind == Syntax::Kind::assign &&
           (one.parts[0].word == name || (may_be_indexed && one.parts[0].kind == Syntax::Kind::indexed));
  });
}

class SightDrafter {
 public:
  SightDrafter(const Context& context, const Program& program, const Choice& choice, ChoiceFacts& facts)
      : context_(&context), book_(&context.book), program_(&program), choice_(&choice), facts_(&facts) {
    for (std::size_t index = 0; index < context.attributes.size(); ++index) {
      const Attribute& attribute = book_->attributes[index];
      const Slot& slot = context.attributes[index];
      const std::vector<std::string>& starts = program.attributes[index].start;
      const bool changes = is_assigned(*book_, attribute.name, slot.type == Type::number && slot.of == Owner::figure);
      if (changes || std::ranges::adjacent_find(starts, std::not_equal_to()) != starts.end())
        varying_.push_back({{attribute.name, slot.type, attribute.one_of}, attribute.of, changes});
    }
  }

  void draw_up() {
    for (const NamedValue& value : facts_->named) add_value(value);
    add_attributes(Owner::game, "");
    if (is_figure()) add_attributes(Owner::figure, "");
    add_sides();
    if (book_->turn.limit) add("turn");
    program_->figures.size() <= most_named_owners ? add_few_figures() : add_many_figures();
    for (const Hand& hand : book_->hands) add_hand(hand);
    for (std::size_t area = 0; has_ranges() && area < std::min(program_->layout.areas.size(), most_areas_seen);
         ++area) {
      const std::string& name = program_->layout.areas[area].name;
      if (figures_move(*book_) && is_usable_name(name)) add(fmt::format("range({})", name));
    }
    of_option_ = true;
    add_option();
  }

 private:
  struct Varying {
    NamedValue value;
    Owner of = Owner::game;
    bool changes = false;
  };

  [[nodiscard]] bool is_figure() const { return facts_->chooser == Type::figure; }
  [[nodiscard]] bool has_ranges() const { return is_figure() && book_->ground.has_value(); }

  void add(std::string formula, Seen::Kind kind = Seen::Kind::number, std::vector<std::string> labels = {}) {
    std::vector<Seen>& all = of_option_ ? facts_->info.seen_of_option : facts_->info.seen;
    if (all.size() >= (of_option_ ? most_seen_of_option : most_seen) || !is_formula(formula) ||
        std::ranges::count(all, formula, &Seen::formula) > 0)
      return;
    Seen& seen = all.emplace_back();
    seen.name = formula;
    seen.formula = std::move(formula);
    seen.kind = kind;
    seen.labels = std::move(labels);
  }

  void add_value(const NamedValue& value, const std::string& owner = "") {
    const std::string name = owner + value.name;
    if (value.type == Type::number) add(name);
    if (value.type == Type::flag) add(name, Seen::Kind::condition);
    if (value.type == Type::label && value.labels.size() > 1) add(name, Seen::Kind::label, value.labels);
    if (value.type == Type::side) add(fmt::format("({} is side)", name), Seen::Kind::condition);
    if ((value.type != Type::figure && value.type != Type::area) || !owner.empty()) return;
    if (has_ranges() && value.type == Type::figure) add(fmt::format("range({})", name));
    if (value.type == Type::figure) add_attributes(Owner::figure, name + ".");
  }

  void add_attributes(Owner of, const std::string& owner, bool only_changing = false) {
    for (const Varying& attribute : varying_) {
      if (attribute.of != of || (only_changing && !attribute.changes)) continue;
      attribute.value.type == Type::figure ? add_held_figure(attribute.value.name, owner)
                                           : add_value(attribute.value, owner);
    }
  }

  // An attribute often holds nobody, and a script that asked about nobody would not be followed.
  void add_held_figure(const std::string& name, const std::string& owner) {
    if (!owner.empty()) return;
    add(fmt::format("({} is nobody)", name), Seen::Kind::condition);
    const auto add_guarded = [&](const std::string& formula) {
      add(fmt::format("(0 if {} is nobody else {})", name, formula));
    };
    if (has_ranges()) add_guarded(fmt::format("range({})", name));
    for (const Varying& attribute : varying_) {
      if (attribute.of == Owner::figure && attribute.value.type == Type::number)
        add_guarded(name + "." + attribute.value.name);
    }
  }

  // A strategy is for one side, so each side can go by its name.
  void add_sides() {
    if (program_->sides.size() == 1 || program_->sides.size() > most_named_owners)
      return add_attributes(Owner::side, "");
    for (const SideInfo& side : program_->sides) add_attributes(Owner::side, written_name(side.name) + ".", true);
  }

  void add_few_figures() {
    if (program_->figures.size() == 1 && is_figure()) return;
    for (const FigureInfo& figure : program_->figures) {
      const std::string name = "'" + figure.name + "'";
      add_attributes(Owner::figure, name + ".", true);
      if (has_ranges()) add(fmt::format("range({})", name));
    }
  }

  // Whether a group means the same wherever it is written, and for whoever chooses.
  [[nodiscard]] bool is_plain_group(const Syntax& group) const {
    const Names& names = context_->names;
    const auto is_strange = [&](const Syntax& one) {
      if (one.kind == Syntax::Kind::name) {
        const bool is_known = one.word == group.word || one.word == "enemies" || names.labels.declared(one.word) != 0 ||
                              names.params.find(one.word) != nullptr;
        const bool is_asked =
            names.has(one.word) && (is_figure() || !one.who.empty() || names.values.find(one.word) != nullptr);
        return !one.parts.empty() || (!is_known && !is_asked);
      }
      return one.kind != Syntax::Kind::group && one.kind != Syntax::Kind::binary && one.kind != Syntax::Kind::number &&
             one.kind != Syntax::Kind::negation && one.kind != Syntax::Kind::quoted;
    };
    return group.kind == Syntax::Kind::group && group.parts.size() > 1 && group.parts[0].word == "enemies" &&
           !any_syntax(group, is_strange);
  }

  // Those who are still in the fight, in the rules' own words if they have any, such as "steady enemies".
  [[nodiscard]] std::string fighting(const std::string& base) const {
    const Syntax* group = nullptr;
    const auto find = [&](const Syntax& one) { return (group = is_plain_group(one) ? &one : nullptr) != nullptr; };
    const auto in_value = [&](const Value& value) { return any_syntax(value.is, find); };
    const auto in_choice = [&](const Choice& one) {
      return any_syntax(one.among, find) || any_syntax(one.script, find);
    };
    if (in_choice(*choice_) || std::ranges::any_of(book_->choices, in_choice) || any_step(*book_, find) ||
        std::ranges::any_of(book_->values, in_value)) {
      const Syntax& enemies = group->parts[0];
      return std::string(group->spelling()).replace(enemies.begin - group->begin, enemies.end - enemies.begin, base);
    }
    std::vector<std::string> conditions;
    for (const Attribute& attribute : book_->attributes) {
      for (const std::string& label : attribute.of == Owner::figure ? attribute.gone : std::vector<std::string>())
        conditions.push_back(fmt::format("it.{} is not '{}'", attribute.name, label));
    }
    return conditions.empty() ? base : fmt::format("{} where {}", base, fmt::join(conditions, " and "));
  }

  void add_many_figures() {
    const std::string enemies = fighting("enemies");
    const std::string own = fighting("members");
    if (has_ranges()) add(fmt::format("range(nearest({}))", enemies));
    for (const std::string& group : {enemies, own}) add(fmt::format("count({})", group));
    if (has_ranges()) add_attributes(Owner::figure, fmt::format("nearest({}).", enemies), true);
    std::size_t totals = 0;
    for (const Varying& attribute : varying_) {
      if (has_ranges() || attribute.of != Owner::figure || !attribute.changes || attribute.value.type != Type::number ||
          totals++ >= most_totals)
        continue;
      for (const char* group : {"enemies", "members"})
        add(fmt::format("total({}, it.{})", group, attribute.value.name));
    }
  }

  void add_pile(const std::string& pile, const ProfileSet& deck) {
    add(fmt::format("count({})", pile));
    if (deck.rows.size() > most_named_cards) return;
    for (const Profile& card : deck.rows) add(fmt::format("count({} where it is '{}')", pile, card.name));
  }

  void add_hand(const Hand& hand) {
    const ProfileSet& deck = *context_->names.profiles.find(hand.deck);
    if (hand.of == Owner::side && program_->sides.size() <= most_named_owners) {
      for (const SideInfo& side : program_->sides) add_pile(written_name(side.name) + "." + hand.name, deck);
    } else if (hand.of != Owner::figure || is_figure()) {
      add_pile(hand.name, deck);
    }
    add(fmt::format("count({})", deck.name));
  }

  void add_option() {
    const Type type = facts_->option;
    if (has_ranges() && (type == Type::figure || type == Type::area)) add("range(it)");
    if (type == Type::figure) add_attributes(Owner::figure, "it.");
    if (type == Type::side) add_attributes(Owner::side, "it.");
    const ProfileSet* set = context_->names.profiles.find(facts_->profiles);
    for (std::size_t column = 0; set != nullptr && column < set->columns.size(); ++column) {
      const StatColumn& heading = set->columns[column];
      const auto is_plain = [&](const Profile& row) {
        const Formula& cell = row.stats[column].value;
        return !cell || tree(cell).kind == Syntax::Kind::number || heading.kind == StatColumn::Kind::flag;
      };
      if (heading.kind == StatColumn::Kind::labels || !std::ranges::all_of(set->rows, is_plain)) continue;
      if (set->is_deck && heading.name == copies_column) continue;
      add("it." + heading.name, heading.kind == StatColumn::Kind::flag ? Seen::Kind::condition : Seen::Kind::number);
    }
  }

  const Context* context_;
  const Rulebook* book_;
  const Program* program_;
  const Choice* choice_;
  ChoiceFacts* facts_;
  std::vector<Varying> varying_;  // the attributes that are not the same for everyone at all times
  bool of_option_ = false;
};

}  // namespace

bool figures_move(const Rulebook& book) {
  return book.ground && (is_assigned(book, "position", false) ||
                         any_step(book, [](const Syntax& one) { return one.kind == Syntax::Kind::move; }));
}

void draw_up_sights(const Context& context, const Program& program, const Choice& choice, ChoiceFacts& facts) {
  SightDrafter(context, program, choice, facts).draw_up();
}

}  // namespace sandtable::rules
