// What holds for a choice wherever it is made: its bans, the sides' strategies, and its counts.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "rules/compile/bind/choices.hpp"
#include "rules/strategy/strategy.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t most_counted_figures = 20'000;  // times sides

std::string event_of_choice(const Context& context, const std::string& name) {
  const Names& names = context.names;
  const auto raises = [&](const Syntax& one) {
    return (one.kind == Syntax::Kind::announce && one.word == name) ||
           (one.kind == Syntax::Kind::table && one.alias == name);
  };
  const bool is_taken = names.tests.find(name) != nullptr || names.tables.find(name) != nullptr ||
                        names.episodes.find(name) != nullptr || is_closing_event(name) || name == "turn" ||
                        any_step(context.book, raises);
  return is_taken ? "choice." + name : name;
}

// Whether the text has, from `at`, the name of a choice and then an option.
bool read_ban_from(Context& context, const Text& ban, std::size_t at, int side) {
  const std::size_t dot = ban.value.find('.', at);
  const Choice* choice = context.names.choices.find(std::string_view(ban.value).substr(at, dot - at));
  if (choice == nullptr || dot == std::string::npos || dot + 1 == ban.value.size()) return false;
  const Text option{ban.value.substr(dot + 1), ban.part(dot + 1, ban.value.size() - dot - 1)};
  context.choices.settings[context.names.choices.index(*choice)].bans.push_back({side, option});
  return true;
}

void read_ban(Context& context, const Text& ban) {
  const Names& names = context.names;
  std::size_t at = 0;
  for (const Side& side : context.book.sides) {
    if (!ban.value.starts_with(side.name + ".")) continue;
    at = side.name.size() + 1;
    if (read_ban_from(context, ban, at, names.sides.index(side))) return;
  }
  if (read_ban_from(context, ban, 0, -1)) return;
  if (context.book.choices.empty())
    throw BadInput(ban.place, R"(these rules have no "choices", so nothing can be banned)");
  const std::string word = ban.value.substr(at, ban.value.find('.', at) - at);
  if (word.empty() || names.choices.find(word) != nullptr || names.sides.find(word) != nullptr) {
    const Choice* named = names.choices.find(word);
    const Choice& example = named != nullptr ? *named : context.book.choices[0];
    throw BadInput(ban.place, fmt::format("a ban is written CHOICE.OPTION or SIDE.CHOICE.OPTION, as in {}.{}",
                                          example.name, example.options.empty() ? "OPTION" : example.options[0].name));
  }
  std::vector<std::string> known = names.choices.names();
  const bool may_be_side = at == 0 && std::ranges::count(ban.value, '.') > 1;
  for (const Side& side : may_be_side ? context.book.sides : std::vector<Side>()) known.push_back(side.name);
  throw BadInput(ban.part(at, word.size()),
                 fmt::format("there is no {} {}{}", may_be_side ? "side or choice" : "choice", in_quotes(word),
                             suggestion(word, known)));
}

void check_an_option_is_left(const Context& context, const Choice& choice, const ChoiceSetting& setting) {
  for (int side = 0; side < context.code.entities.sides && !choice.options.empty(); ++side) {
    const auto is_banned = [&](const Choice::Option& option) {
      return std::ranges::any_of(setting.bans, [&](const BannedOption& ban) {
        return (ban.side < 0 || ban.side == side) && ban.option.value == option.name;
      });
    };
    if (!std::ranges::all_of(choice.options, is_banned)) continue;
    throw BadInput(setting.bans.back().option.place, fmt::format("this leaves {} no option in the choice '{}'",
                                                                 context.book.sides[side].name, choice.name));
  }
}

const Strategy* strategy_of(const Context& context, const Side& side) {
  const Strategy* strategy = context.book.strategy_of(side.name);
  return strategy == nullptr || strategy->plans.empty() ? nullptr : strategy;
}

void add_plan(Context& context, const Plan& plan, Program& program) {
  for (ChoiceSetting& setting : context.choices.settings) setting.ways.emplace_back();
  for (const ChoicePlan& one : plan.choices) {
    const Choice* choice = context.names.choices.find(one.choice.value);
    if (choice == nullptr) continue;
    const int number = context.names.choices.index(*choice);
    const ChoiceInfo& info = context.choices.survey->choices[number].info;
    WayToChoose& way = context.choices.settings[number].ways.back();
    way.at_random = one.kind == ChoicePlan::Kind::random;
    if (one.kind == ChoicePlan::Kind::script) way.script = &one.script;
    if (auto policy = info.is_used ? read_policy(one, info, program.warnings) : nullptr) {
      lay_out_sure_picks(context, *policy, way);
      way.policy = static_cast<int>(context.code.menus.policies.size());
      context.code.menus.policies.push_back(std::move(policy));
    }
  }
}

// The plans of all sides are numbered together, and each side has a word that says which it follows.
void read_strategies(Context& context, Program& program) {
  const int words = context.allocate(Owner::side).offset;
  context.choices.plan_words = words;
  context.code.word_names[words + context.code.entities.nobody()] = "plan";
  int plans = 0;
  const std::vector<Plan> scripts_alone(1);
  for (const Side& side : context.book.sides) {
    context.code.memory[words + context.code.entities.side(context.names.sides.index(side))] = plans;
    const Strategy* strategy = strategy_of(context, side);
    for (const Plan& plan : strategy != nullptr ? strategy->plans : scripts_alone) {
      add_plan(context, plan, program);
      ++plans;
    }
  }
}

Split side_of_choice() { return {.name = "side", .identity = "choosing side"}; }
Split option_of_choice(const std::string& choice, bool splits_divisor = false) {
  return {.name = "option", .identity = "option of " + choice, .splits_divisor = splits_divisor};
}

void add_choice_measures(Context& context, const ChoiceInfo& info, const ChoiceSetting& setting) {
  using Among = ChoiceInfo::Among;
  Counters& counters = context.counters;
  const Split option = option_of_choice(info.name);
  const Axis::Kind kind = info.among == Among::figures ? Axis::Kind::figure : Axis::Kind::label;
  counters.preset(option, info.among == Among::numbers ? Axis::Kind::number : kind, info.options);
  const auto add = [&](const char* suffix, const std::string& title, int top, int bottom, std::vector<Split> splits) {
    const bool per_game = top == setting.made;
    const int id = counters.add_measure({.kind = MeasureInfo::Kind::automatic,
                                         .name = fmt::format("choice.{}{}", info.name, suffix),
                                         .title = fmt::format(fmt::runtime(title), info.name),
                                         .per = per_game ? "game" : setting.event,
                                         .percent = !splits.empty()});
    splits.insert(splits.begin(), side_of_choice())->splits_divisor = !per_game;
    counters.add_series(id, top, bottom, splits);
  };
  add(".made", "Choices of {} per game", setting.made, counters.counter(context, {.event = Text{"game"}}), {});
  if (info.among == Among::figures) {
    add(".options", "Figures to choose from for {}", setting.open, setting.made, {});
    if (info.options.size() * context.book.sides.size() > most_counted_figures) return;
  }
  add("", "Options taken for {}", setting.taken, setting.made, {option});
  if (info.among == Among::figures) return;
  add(".offered", "Options open for {}", setting.offered, setting.made, {option});
  add(".taken", "Options taken for {}, when open", setting.taken, setting.offered, {option_of_choice(info.name, true)});
}

ChoiceInfo plain_info(const Choice& choice) {
  ChoiceInfo info{.name = choice.name, .sees_all = !choice.sees, .has_script = static_cast<bool>(choice.script)};
  for (const Choice::Option& option : choice.options) info.options.push_back(option.name);
  if (choice.from) info.among = ChoiceInfo::Among::numbers;
  return info;
}

}  // namespace

void prepare_choices(Context& context, Program& program, const std::vector<bool>& open_sides) {
  ChoiceState& state = context.choices;
  for (const Choice& choice : context.book.choices) {
    state.found.choices.emplace_back().info = plain_info(choice);
    ChoiceSetting& setting = state.settings.emplace_back();
    setting.event = event_of_choice(context, choice.name);
    setting.stream = choice.name + " (choice)";
    context.events.declare(setting.event, choice.arguments);
    for (const Choice::Option& option : choice.options)
      context.events.declare(setting.event + "." + option.name, choice.arguments);
  }
  const auto attempt = [&](const auto& work) {
    context.attempt([&] {
      work();
      return nullptr;
    });
  };
  for (const Text& ban : context.book.bans) attempt([&] { read_ban(context, ban); });
  for (std::size_t index = 0; index < state.settings.size(); ++index)
    attempt([&] { check_an_option_is_left(context, context.book.choices[index], state.settings[index]); });
  for (std::size_t index = 0; index < context.attributes.size(); ++index) {
    if (context.attributes[index].of != Owner::figure) continue;
    for (const std::string& label : context.book.attributes[index].gone)
      context.code.menus.gone.push_back({context.attributes[index].offset, context.names.labels.declared(label)});
  }
  if (state.survey == nullptr) return;
  // Labels keep the survey's numbers, which Decision::table holds.
  for (const std::string& label : std::span(state.survey->labels).subspan(1)) context.names.labels.produce(label);
  if (std::ranges::count(open_sides, true) > 0) {
    state.open_sides.assign(open_sides.begin(), open_sides.end());
    state.open_sides.resize(program.sides.size());
  }
  if (!context.book.strategies.empty()) read_strategies(context, program);
  if (!state.open_sides.empty() || !context.code.menus.policies.empty()) lay_out_menus(context, program);
}

// The counters come before any that binding adds, so that their numbers do not depend on strategies.
void plan_choice_counts(Context& context) {
  Counters& counters = context.counters;
  context.choices.is_counted = true;
  if (!context.book.choices.empty()) counters.preset(side_of_choice(), Axis::Kind::side, context.names.sides.names());
  for (std::size_t index = 0; index < context.book.choices.size(); ++index) {
    ChoiceSetting& setting = context.choices.settings[index];
    const Split option = option_of_choice(context.book.choices[index].name);
    setting.made = counters.bare_counter({side_of_choice()});
    setting.taken = counters.bare_counter({side_of_choice(), option});
    setting.offered = counters.bare_counter({side_of_choice(), option});
    setting.open = counters.bare_counter({side_of_choice()});
  }
}

Ref draw_plans(Context& context) {
  Builder& build = context.build;
  Refs steps;
  for (const Side& side : context.book.sides) {
    const Strategy* strategy = strategy_of(context, side);
    if (!context.choices.plan_words || strategy == nullptr || strategy->plans.size() < 2) continue;
    std::vector<int> weights;
    for (const Plan& plan : strategy->plans) weights.push_back(plan.weight);
    const op::draw_weighted draw{.stream = context.throw_kind("(plan)"),
                                 .weights = build.add_data(weights),
                                 .count = static_cast<int>(weights.size())};
    const Ref who = build.member(context.code.entities.side(context.names.sides.index(side)), Type::side);
    const Ref plan = build.arithmetic(Node::Kind::add, build.command(draw, Type::number, {who}),
                                      build.load(*context.choices.plan_words, who));
    steps.push_back(build.effect(Node::Kind::store, *context.choices.plan_words, {who, plan}));
  }
  return build.sequence(std::move(steps));
}

void finish_choices(Context& context, Program& program) {
  ChoiceState& state = context.choices;
  if (state.survey == nullptr && !context.book.choices.empty()) {
    state.found.labels = context.names.labels.names();
    state.found.has_first_side = context.first_side_word.has_value();
    for (std::size_t index = 0; index < state.found.choices.size(); ++index) {
      ChoiceFacts& facts = state.found.choices[index];
      if (!facts.info.is_used) continue;
      describe_sights(context, program, context.book.choices[index], facts);
      MenuTable unused;
      if (facts.info.sees_all) list_table(context, program, state.found, unused, facts.info.table_words);
    }
  }
  for (const ChoiceFacts& facts : (state.survey != nullptr ? *state.survey : state.found).choices) {
    if (facts.info.is_used) add_choice_measures(context, facts.info, state.settings[program.choices.size()]);
    program.choices.push_back(facts.info);
  }
}

}  // namespace sandtable::rules
