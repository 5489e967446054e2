#include "rules/compile/bind/pools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

#include "rules/compile/bind/giving.hpp"

namespace sandtable::rules {
namespace {

using PoolReading = DicePool::Reading;

constexpr std::int64_t most_dice_read = std::int64_t{most_dice} * (1 + most_explosions);

// In the order of PoolStep::Kind.
constexpr std::array<std::string_view, 9> pool_step_words{"reroll",        "explode",        "compound",
                                                          "reroll lowest", "reroll highest", "keep lowest",
                                                          "keep highest",  "drop lowest",    "drop highest"};

// The step or reading that ends a throw, whichever kind of node holds it.
struct LastStep {
  std::string word, comparison;
  std::span<const Syntax> operands;

  explicit LastStep(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::pool && syntax.word != "d") {
      std::tie(word, comparison) = std::pair(syntax.word, syntax.alias);
    } else if (syntax.kind == Syntax::Kind::dice && !syntax.word.empty()) {
      const bool counts = syntax.word.ends_with('=');
      std::tie(word, comparison) = std::pair(counts ? "count" : "keep " + syntax.word, syntax.word);
    }
    if (!word.empty()) operands = std::span(syntax.parts).subspan(1);
  }
  [[nodiscard]] bool reads() const { return word == "count" || word == "largest set"; }
};

bool has_source(const Syntax& syntax) { return syntax.kind == Syntax::Kind::pool && syntax.word != "d"; }

const KeptDice* kept_under(Scope& scope, const Syntax& name) {
  const Binding* binding = name.is_bare_name() ? scope.find(name.word) : nullptr;
  if (binding != nullptr && binding->value == nullptr) throw BadInput(Diagnostics{});
  return binding != nullptr ? binding->kept.get() : nullptr;
}

// A value that is only a name for some dice may be re-rolled or counted as they may.
const Value* value_under(Context& context, Scope& scope, const Syntax& name) {
  if (name.kind != Syntax::Kind::name || !name.who.empty() || scope.find(name.word) != nullptr) return nullptr;
  const Value* value = context.names.values.find(name.word);
  if (value == nullptr || !value->modifiers.empty()) return nullptr;
  const Syntax& is = tree(value->is);
  return is.kind == Syntax::Kind::dice || is.kind == Syntax::Kind::pool || names_a_pool(context, is) ? value : nullptr;
}

bool is_dice(Context& context, Scope& scope, const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::dice || syntax.kind == Syntax::Kind::pool) return !LastStep(syntax).reads();
  if (const Value* value = value_under(context, scope, syntax)) return !LastStep(tree(value->is)).reads();
  const Binding* local = syntax.is_bare_name() ? scope.find(syntax.word) : nullptr;
  return names_a_pool(context, syntax) || (local != nullptr && local->kept != nullptr);
}

struct Bounds {
  std::int64_t low = 0, high = 0;
};

class PoolBinder {
 public:
  PoolBinder(Context& context, Scope& scope, const Syntax& syntax)
      : context_(&context), build_(&context.build), scope_(&scope), syntax_(&syntax) {
    const Syntax* owned = &syntax;
    while (owned->who.empty() && has_source(*owned)) owned = &owned->parts.front();
    const bool is_thrown = owned->kind != Syntax::Kind::name || names_a_pool(context, *owned);
    who_ = is_thrown ? bind_who(context, scope, *owned, steps_) : scope.self;
    if (who_ == nullptr)
      refuse(syntax, "dice cannot be thrown before play; throw them in a \"set_up\" phase of the turn");
  }

  Ref number() {
    const LastStep last(*syntax_);
    add_dice(*scope_, *syntax_, last.reads());
    if (last.word == "count") pool_.counted = bind_die_test(*scope_, last, 0);
    if (last.reads()) pool_.reading = last.word == "count" ? PoolReading::count : PoolReading::largest_set;
    if (!last.reads() && !has_numbers()) read_symbol();
    const Ref result = kept_ == nullptr ? told(operation(op::roll_dice{}, nullptr)) : read_of_kept();
    return build_->after(std::move(steps_), result);
  }

  // `into` holds dice already, or is null for a new local.
  std::shared_ptr<const KeptDice> keep(const KeptDice* into, Refs& steps) {
    add_dice(*scope_, *syntax_);
    const auto alike = [](const BoundDice& one, const BoundDice& other) {
      return one.named == other.named &&
             (one.faces == other.faces ||
              (one.faces->is_constant() && other.faces->is_constant() && one.faces->value() == other.faces->value()));
    };
    if (into != nullptr && !std::ranges::equal(into->dice, dice_, alike))
      refuse(*syntax_, "these are not the kinds of dice that the name holds; give them a name of their own with 'let'");
    // The faces are needed again for any re-roll, by when a local may have changed.
    for (BoundDice& like : dice_) {
      if (!like.faces->changes) continue;
      steps_.push_back(build_->declare(build_->local(like.faces), like.faces));
      like.faces = steps_.back()->parts[0];
    }
    const Ref local = throw_kept(into != nullptr ? into->local : nullptr);
    steps.insert(steps.end(), steps_.begin(), steps_.end());
    return std::make_shared<KeptDice>(KeptDice{local, dice_, has_numbers()});
  }

  Ref sum_of(const KeptDice& kept) {
    add_kept(kept, *syntax_);
    return operation(op::read_kept{}, kept.local);
  }

 private:
  [[nodiscard]] const PoolTable& table() const { return context_->code.pools; }

  PoolNumber input(Ref value) {
    if (value->is_constant()) return {.constant = value->value()};
    inputs_.push_back(build_->hold(value, steps_));
    return {.input = static_cast<int>(inputs_.size()) - 1};
  }

  void add_dice(Scope& scope, const Syntax& syntax, bool is_read = false) {
    const LastStep last(syntax);
    if (last.reads() && !is_read)
      refuse(syntax, fmt::format("'{}' is a number, no longer dice; put '{}' last", syntax.spelling(), last.word));
    const std::size_t first = dice_.size();
    if (has_source(syntax)) {
      add_dice(scope, syntax.parts[0]);
    } else if (syntax.kind == Syntax::Kind::dice) {
      const Ref faces = build_->constant(static_cast<int>(syntax.number));
      add_like_dice({bind_count(scope, syntax.parts[0]), faces}, syntax);
    } else if (syntax.kind == Syntax::Kind::pool) {
      add_faces(scope, bind_count(scope, syntax.parts[0]), syntax.parts[1]);
    } else {
      add_named(scope, syntax);
    }
    if (!last.word.empty() && !last.reads()) add_step(scope, syntax, last, first);
  }

  void add_named(Scope& scope, const Syntax& syntax) {
    if (const KeptDice* kept = kept_under(scope, syntax)) return add_kept(*kept, syntax);
    if (const Value* value = value_under(*context_, scope, syntax)) {
      context_->names.values.use(value->name);
      Scope inner{
          .self = scope.self, .names = bind_arguments(*context_, scope, syntax, *value, steps_), .rule = scope.rule};
      const Unfolding guard(*context_, *value, syntax);
      return add_dice(inner, tree(value->is));
    }
    if (!names_a_pool(*context_, syntax)) {
      bind(*context_, scope, syntax);  // an unknown name is best told as that
      refuse(syntax, fmt::format("'{}' is not dice; write dice here, as in '3d6' or 'd(faces)', or the name of a "
                                 "'let' that throws them in this same list of steps",
                                 syntax.spelling()));
    }
    if (syntax.word == "d") {
      check_arguments(syntax, 1, 1, "d(faces)");
      return add_faces(scope, build_->constant(1), syntax.parts[0]);
    }
    ++pools_open_;
    for (const Syntax& part : syntax.parts) add_dice(scope, part);
    --pools_open_;
  }

  void add_kept(const KeptDice& kept, const Syntax& name) {
    if (pools_open_ > 0)
      refuse(name, "dice that have been thrown cannot join a pool; ask of each apart, and add the answers");
    kept_ = &kept;
    for (const BoundDice& like : kept.dice) add_like_dice({build_->constant(0), like.faces, like.named}, name);
  }

  Ref bind_count(Scope& scope, const Syntax& written) {
    const Ref count = bind_as(*context_, scope, written, Type::number);
    if (count->low > most_dice) refuse(written, fmt::format("one throw has at most {} dice", most_dice));
    return build_->hold(count, steps_);
  }

  void add_faces(Scope& scope, Ref count, const Syntax& written) {
    Section<Die>& dice = context_->names.dice;
    if (const Die* die = written.is_bare_name() ? dice.use(written.word) : nullptr)
      return add_like_dice({count, build_->constant(static_cast<int>(die->faces.size())), dice.index(*die)}, written);
    if (written.is_bare_name() && scope.find(written.word) == nullptr && !context_->names.has(written.word) &&
        !context_->succeeds([&] { return bind_as(*context_, scope, written, Type::number); })) {
      std::vector<std::string> known = context_->names.all();
      for (const Die& die : dice.items()) known.push_back(die.name);
      const std::string likely = closest(written.word, known);
      refuse(written,
             fmt::format("there is no die or number named '{}'; {}", written.word,
                         likely.empty()
                             ? fmt::format(R"(list its faces, as in "dice": {{"{}": [1, 1, 2, 3]}})", written.word)
                             : fmt::format("did you mean '{}'?", likely)));
    }
    const Ref faces = bind_as(*context_, scope, written, Type::number);
    if (faces->high < 1 || faces->low > most_faces) refuse(written, fmt::format("a die has 1 to {} faces", most_faces));
    add_like_dice({count, build_->hold(faces, steps_)}, written);
  }

  void add_like_dice(BoundDice like, const Syntax& written) {
    if (dice_.size() == most_kinds_of_die)
      refuse(written, fmt::format("a pool has at most {} kinds of dice", most_kinds_of_die));
    dice_.push_back(like);
    pool_.dice.push_back({input(like.count), input(like.faces), like.named});
    count_.low += std::clamp(like.count->low, 0, most_dice);
    count_.high = std::min(count_.high + std::clamp(like.count->high, 0, most_dice), most_dice_read);
  }

  // It applies to the kinds of dice from `first` on.
  void add_step(Scope& scope, const Syntax& syntax, const LastStep& written, std::size_t first) {
    PoolStep step{.kind = static_cast<PoolStep::Kind>(std::ranges::find(pool_step_words, written.word) -
                                                      pool_step_words.begin())};
    if (pools_open_ > 0) step.dice = (1U << dice_.size()) - (1U << first);
    if (step.ranks() && pools_open_ > 0) {
      refuse(syntax, fmt::format("'{0}' is about the whole pool, so it goes after the brackets, as in "
                                 "'pool(2d8, d6) {0} 1'",
                                 written.word));
    }
    if (step.ranks()) {
      require_numbers(syntax, fmt::format("none is {}", written.word.substr(written.word.find(' ') + 1)));
      const Ref amount = bind_as(*context_, scope, written.operands[0], Type::number);
      step.amount = input(amount);
      narrow_count(step, {std::max(amount->low, 0), std::max(amount->high, 0)});
    } else {
      step.test = bind_die_test(scope, written, first);
      if (written.operands.empty() || step.kind == PoolStep::Kind::compound)
        require_numbers(syntax, "they can only explode on a symbol, as in 'explode " + first_symbol() + "'");
    }
    if (step.is_open_ended()) note_explosion(step, syntax, first);
    pool_.steps.push_back(std::move(step));
  }

  void narrow_count(const PoolStep& step, Bounds amount) {
    if (step.throws()) return;
    const bool keeps = step.kind == PoolStep::Kind::keep_lowest || step.kind == PoolStep::Kind::keep_highest;
    count_ = keeps ? Bounds{std::min(count_.low, amount.low), std::min(count_.high, amount.high)}
                   : Bounds{std::max<std::int64_t>(count_.low - amount.high, 0),
                            std::max<std::int64_t>(count_.high - amount.low, 0)};
  }

  void note_explosion(const PoolStep& step, const Syntax& syntax, std::size_t first) {
    if ((exploding_ & step.dice) != 0)
      refuse(syntax, "dice explode only once in a throw; name all the faces together, as in 'explode in (1, 6)'");
    exploding_ |= step.dice;
    const Bounds faces = face_bounds(first);
    const bool is_fixed = !step.test.values.empty() && step.test.values[0].input < 0;
    const bool always =
        is_fixed && ((step.test.kind == DieTest::Kind::at_least && step.test.values[0].constant <= faces.low) ||
                     (step.test.kind == DieTest::Kind::at_most && step.test.values[0].constant >= faces.high));
    if (always) refuse(syntax, "every face explodes, so this throw would never end; name fewer, as in 'explode 6'");
    if (step.kind == PoolStep::Kind::explode)
      count_.high = std::min(count_.high * (1 + most_explosions), most_dice_read);
    compounds_ = compounds_ || step.kind == PoolStep::Kind::compound;
  }

  DieTest bind_die_test(Scope& scope, const LastStep& written, std::size_t first) {
    using Kind = DieTest::Kind;
    if (written.operands.empty()) return {};
    const std::string& sign = written.comparison;
    if (!sign.ends_with("in")) {
      require_numbers(written.operands[0], "name a symbol, as in '" + written.word + " " + first_symbol() + "'");
      const Ref bound = bind_as(*context_, scope, written.operands[0], Type::number);
      const int shift = sign.size() == 2 ? 0 : (sign == ">" ? 1 : -1);
      return {sign[0] == '>' ? Kind::at_least : Kind::at_most, false, {input(build_->plus(bound, shift))}};
    }
    DieTest test{Kind::among, sign == "not in"};
    for (const Syntax& operand : written.operands) {
      const Ref value = bind_face(scope, operand, first);
      const Kind kind = value->type == Type::label ? Kind::symbols : Kind::among;
      if (!test.values.empty() && kind != test.kind)
        refuse(operand, "a list of faces is all numbers or all symbols; ask about the two apart");
      test.kind = kind;
      test.values.push_back(input(value));
    }
    return test;
  }

  Ref bind_face(Scope& scope, const Syntax& written, std::size_t first) {
    const Labels all = symbols(first);
    const LabelTable& labels = context_->names.labels;
    const bool is_word =
        written.kind == Syntax::Kind::quoted || (written.is_bare_name() && scope.find(written.word) == nullptr);
    if (is_word && std::ranges::count(all, labels.declared(written.word)) > 0)
      return build_->label(labels.declared(written.word));
    const auto refuse_symbol = [&](const std::string& word) {
      refuse(written, all.empty()
                          ? fmt::format("these dice have only numbers, but '{}' is a label", written.spelling())
                          : fmt::format("these dice never show '{}'{}", word, suggestion(word, labels.names(all))));
    };
    const bool is_plain_word = is_word && !context_->names.has(written.word) &&
                               std::ranges::count(context_->given, written.word, &Binding::name) == 0;
    if (is_plain_word && !all.empty() &&
        !context_->succeeds([&] { return bind_as(*context_, scope, written, Type::number); }))
      refuse_symbol(written.word);
    const Ref value = bind(*context_, scope, written);
    if (value->type == Type::label && all.empty()) refuse_symbol("");
    if (value->type == Type::label) return value;
    require_numbers(written, "name a symbol, such as '" + first_symbol() + "'");
    return converted(*context_, value, Type::number, written);
  }

  [[nodiscard]] Labels symbols(std::size_t first = 0) const {
    Labels all;
    for (const BoundDice& like : std::span(dice_).subspan(first)) {
      if (like.named < 0) continue;
      for (const NamedDie::Face& face : table().named[like.named].faces) {
        for (const int label : table().symbols[face.symbols]) {
          if (std::ranges::count(all, label) == 0) all.push_back(label);
        }
      }
    }
    return all;
  }
  [[nodiscard]] std::string first_symbol() const {
    const Labels all = symbols();
    return all.empty() ? "" : context_->names.labels.names()[all[0]];
  }

  [[nodiscard]] bool has_numbers() const {
    return symbols().empty() || std::ranges::any_of(dice_, [&](const BoundDice& like) {
             return like.named < 0 || std::ranges::any_of(context_->book.dice[like.named].faces,
                                                          [](const DieFace& face) { return face.number.has_value(); });
           });
  }
  void require_numbers(const Syntax& syntax, const std::string& so) const {
    if (!has_numbers()) refuse(syntax, "these dice have symbols and no numbers, so " + so);
  }

  // One die with a symbol on each face gives that symbol as a label.
  void read_symbol() {
    const auto has_one_symbol = [](const DieFace& face) { return face.symbols.size() == 1; };
    if (dice_.size() > 1 || count_.low != 1 || count_.high != 1 || !dice_[0].count->is_constant() ||
        !std::ranges::all_of(context_->book.dice[dice_[0].named].faces, has_one_symbol)) {
      require_numbers(*syntax_, fmt::format("they have no total; count a symbol, as in '{} count {}'",
                                            syntax_->spelling(), first_symbol()));
    }
    pool_.reading = PoolReading::symbol;
  }

  [[nodiscard]] Bounds face_bounds(std::size_t first = 0) const {
    Bounds faces{most_faces, -most_faces};
    for (const BoundDice& like : std::span(dice_).subspan(first)) {
      const NamedDie* die = like.named < 0 ? nullptr : &table().named[like.named];
      faces.low = std::min<std::int64_t>(faces.low, die != nullptr ? die->lowest : 1);
      faces.high =
          std::max<std::int64_t>(faces.high, die != nullptr ? die->highest : std::min(like.faces->high, most_faces));
    }
    return faces;
  }

  [[nodiscard]] Bounds result_bounds() const {
    Bounds each = face_bounds();
    if (pool_.reading != PoolReading::sum) {
      const auto most = std::ranges::max(table().symbols, {}, &std::vector<int>::size).size();
      each = {0, pool_.counted.kind == DieTest::Kind::symbols ? static_cast<std::int64_t>(most) : 1};
    } else if (compounds_) {
      each = {std::min(each.low, each.low * (1 + most_explosions)),
              std::max(each.high, each.high * (1 + most_explosions))};
    }
    if (kept_ != nullptr) return {each.low < 0 ? -largest_number : 0, largest_number};
    return {std::max<std::int64_t>(std::min(each.low * count_.low, each.low * count_.high), -largest_number),
            std::min<std::int64_t>(std::max(each.high * count_.low, each.high * count_.high), largest_number)};
  }

  template <typename Operands>
  Ref operation(Operands operands, Ref kept) {
    constexpr bool throws = has_effect(Operands::code, effect::throws);
    std::vector<DicePool>& pools = context_->code.pools.pools;
    pool_.inputs = static_cast<int>(inputs_.size());
    operands.pool = static_cast<int>(pools.size());
    pools.push_back(pool_);
    Node node{.kind = Node::Kind::operation, .type = Type::number, .pure = !throws, .origin = syntax_};
    if constexpr (throws) {
      operands.stream = context_->throw_kind(fmt::format("{}{}", scope_->rule, scope_->in_throw ? "" : " dice"));
      node.parts.push_back(who_);
    }
    node.instruction = operands;
    if (kept != nullptr) node.parts.push_back(kept);
    node.parts.insert(node.parts.end(), inputs_.begin(), inputs_.end());
    if (pool_.reading == PoolReading::kept) {
      node.type = Type::dice;
    } else if (pool_.reading == PoolReading::symbol) {
      node.type = Type::label;
      node.labels = build_->label_set(symbols());
    } else {
      const Bounds bounds = result_bounds();
      std::tie(node.low, node.high) = std::pair(static_cast<int>(bounds.low), static_cast<int>(bounds.high));
      // Whether those bounds can be thrown, so that a table's bands must cover them.
      node.k[0] = static_cast<int>(dice_.size() == 1 && exploding_ == 0 && inputs_.empty() &&
                                   pool_.reading == PoolReading::sum);
    }
    return build_->make(std::move(node));
  }

  void tell_roll(Refs values) {
    if (scope_->in_throw) return;
    Scope thrower{.self = who_};
    steps_.push_back(
        note(*context_, thrower,
             {.kind = NoteKind::roll, .name = std::string(scope_->rule), .dice = std::string(syntax_->spelling())},
             std::move(values)));
  }

  Ref told(Ref roll) {
    if (!context_->narrate || scope_->in_throw) return roll;
    roll = build_->hold(roll, steps_);
    tell_roll({roll});
    return roll;
  }

  // Kept dice are never copied, so they go straight into their local.
  Ref throw_kept(Ref local) {
    const PoolReading reading = std::exchange(pool_.reading, PoolReading::kept);
    const Ref thrown =
        kept_ == nullptr ? operation(op::roll_kept{}, nullptr) : operation(op::reroll_kept{}, kept_->local);
    pool_.reading = reading;
    steps_.push_back(local != nullptr ? build_->assign(local, thrown)
                                      : build_->declare(build_->local(Type::dice), thrown));
    local = steps_.back()->parts[0];
    tell_roll({});
    return local;
  }

  Ref read_of_kept() {
    Ref dice = kept_->local;
    if (std::ranges::any_of(pool_.steps, &PoolStep::throws)) {
      dice = throw_kept(nullptr);
      pool_.steps.clear();
    }
    Ref answer = operation(op::read_kept{}, dice);
    if (!context_->narrate) return answer;
    answer = build_->hold(answer, steps_);
    Scope reader{.self = who_};
    steps_.push_back(note(
        *context_, reader,
        {.kind = NoteKind::say, .words = {fmt::format("Of those dice, {} is ", syntax_->spelling()), ""}}, {answer}));
    return answer;
  }

  Context* context_;
  Builder* build_;
  Scope* scope_;
  const Syntax* syntax_;
  Ref who_ = nullptr;
  Refs steps_, inputs_;
  DicePool pool_;
  std::vector<BoundDice> dice_;
  const KeptDice* kept_ = nullptr;
  int pools_open_ = 0;
  unsigned exploding_ = 0;  // a bit for each kind of die
  bool compounds_ = false;
  Bounds count_;  // of the dice that are read
};

}  // namespace

void declare_dice(Context& context) {
  PoolTable& table = context.code.pools;
  for (const Die& die : context.book.dice) {
    NamedDie& named =
        table.named.emplace_back(NamedDie{.name = die.name, .lowest = most_faces, .highest = -most_faces});
    for (const DieFace& face : die.faces) {
      Labels labels;
      for (const std::string& symbol : face.symbols) labels.push_back(context.names.labels.declared(symbol));
      std::ranges::sort(labels);
      const auto index = std::ranges::find(table.symbols, labels) - table.symbols.begin();
      if (index == most_symbol_faces)
        throw BadInput(die.place, fmt::format("the dice have more than the limit of {} different faces with symbols",
                                              most_symbol_faces - 1));
      if (index == std::ssize(table.symbols)) table.symbols.push_back(std::move(labels));
      named.faces.push_back({face.number.value_or(0), static_cast<int>(index)});
      named.lowest = std::min(named.lowest, named.faces.back().number);
      named.highest = std::max(named.highest, named.faces.back().number);
    }
  }
}

bool names_a_pool(const Context& context, const Syntax& syntax) {
  if (syntax.kind != Syntax::Kind::name || syntax.parts.empty() || (syntax.word != "d" && syntax.word != "pool"))
    return false;
  const Value* value = context.names.values.find(syntax.word);
  return (value == nullptr || value->arguments.empty()) && find_giver(context, syntax) == nullptr;
}

Ref bind_pool(Context& context, Scope& scope, const Syntax& syntax) {
  return PoolBinder(context, scope, syntax).number();
}

bool bind_kept_dice(Context& context, Scope& scope, const Syntax& let, Refs& steps) {
  const auto asks = [&](const Syntax& one) {
    return has_source(one) && one.parts[0].is_bare_name() && one.parts[0].word == let.word;
  };
  if (!is_dice(context, scope, let.parts[0]) || !any_syntax(*scope.steps, asks)) return false;
  Binding binding{.name = let.word};
  binding.value = context.attempt([&] {
    binding.kept = PoolBinder(context, scope, let.parts[0]).keep(nullptr, steps);
    return PoolBinder(context, scope, let).sum_of(*binding.kept);
  });
  scope.names.push_back(std::move(binding));
  return true;
}

Ref bind_kept_change(Context& context, Scope& scope, const Syntax& assignment) {
  const std::string& name = assignment.parts[0].word;
  if (assignment.word != "=" || !is_dice(context, scope, assignment.parts[1])) {
    refuse(assignment, fmt::format("'{0}' keeps its dice, so it can only be given dice, as in '{0} = {0} reroll 1'; "
                                   "for a number that can change, write 'let total = {0}'",
                                   name));
  }
  const std::shared_ptr<const KeptDice> kept = scope.find(name)->kept;
  Refs steps;
  PoolBinder(context, scope, assignment.parts[1]).keep(kept.get(), steps);
  return context.build.sequence(std::move(steps));
}

void check_kept_sum(const Binding& binding, const Syntax& name) {
  if (binding.kept == nullptr || binding.kept->has_numbers) return;
  refuse(name, fmt::format("these dice have symbols and no numbers, so they have no total; write '{} count SYMBOL'",
                           name.word));
}

}  // namespace sandtable::rules
