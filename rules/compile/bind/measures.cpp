#include "rules/compile/bind/measures.hpp"

#include <fmt/format.h>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/ticks.hpp"

namespace sandtable::rules {
namespace {

using MeasureKind = MeasureInfo::Kind;

Tick each(std::string event) { return {.event = {std::move(event), {}}}; }

Slot running_total(Context& context, const Measure& measure) {
  const std::string per = divisor_of(measure);
  const Tick tick = tick_of(context, measure);
  Slot slot;
  if (const Episode* episode = context.names.episodes.find(per)) {
    if (episode->needs && tick.identity.empty() && event_name(*episode->needs) == event_name(tick.event)) {
      return {.offset = context.episodes[context.names.episodes.index(*episode)].needs};
    }
    slot = episode_word(context, *episode);
  } else if (is_closing_event(per)) {
    slot = context.allocate(per == "game" ? Owner::game : per == "side" ? Owner::side : Owner::figure);
  } else {
    throw BadInput(measure.place, "only a measure per game, figure, side or episode has a distribution");
  }
  accumulate(context, tick, slot);
  return slot;
}

// A game, a side or a figure is counted once, at the end, and can be split only by what is known of it then.
bool divisor_has(Context& context, const std::string& per, const Syntax& formula) {
  if (!is_closing_event(per) && per != "turn") return true;
  if (per != "turn" && mentions(formula, "turn")) return false;
  Scope scope{.self = the_game(context)};
  if (per == "figure" || per == "side")
    scope.self = context.build.local(per == "side" ? Type::side : Type::figure, nullptr, true);
  const Observing observing(context);
  return context.succeeds([&] { return bind(context, scope, formula); });
}

Split row_split(const std::string& event) {
  return {.name = "row",
          .identity = event + "\nrow",
          .value = [](Scope& scope) { return scope.find("row")->value; },
          .splits_divisor = false,
          .shares = true};
}

void add_splits(Context& context, const Formula& written, const std::string& event, const std::string& per,
                std::vector<Split>& splits) {
  for (const Syntax& part : tree(written).parts) {
    const Syntax& formula = part.parts[0];
    const std::string_view text = formula.spelling();
    const bool same_everywhere =
        text == "side" || text == "figure" || text == "turn" || context.names.attributes.find(text) != nullptr;
    const auto value = [&context, &formula](Scope& scope) {
      const Observing observing(context);
      return without_dice(bind(context, scope, formula), formula);
    };
    splits.push_back({.name = part.word,
                      .identity = fmt::format("{}\n{}", same_everywhere ? "" : event.substr(0, event.find('.')), text),
                      .value = value,
                      .place = formula.place(),
                      .splits_divisor = divisor_has(context, per, formula),
                      .reads_roll = mentions(formula, "roll"),
                      .origin = &formula});
  }
  if (splits.size() > 3) throw BadInput(written.text().place, "a measure can be split at most three ways at once");
}

void add_distribution(Context& context, int mean, const std::string& per, const Slot& slot) {
  Counters& counters = context.counters;
  const MeasureInfo info = counters.measures()[mean];
  const int shares = counters.add_measure({.kind = MeasureKind::distribution,
                                           .name = info.name + "_share",
                                           .title = info.title,
                                           .per = per,
                                           .percent = true,
                                           .mean = mean});
  const Split split{.name = info.name,
                    .identity = fmt::format("word {}", slot.offset),
                    .value = reader_of(context, slot),
                    .splits_divisor = false,
                    .shares = true};
  counters.preset(split, Axis::Kind::number, {});
  counters.add_series(context, shares, each(per), each(per), {split});
}

void plan_measure(Context& context, const Measure& measure) {
  Counters& counters = context.counters;
  const std::string per = divisor_of(measure);
  const int id = counters.add_measure({.kind = measure.share_by ? MeasureKind::share : MeasureKind::ratio,
                                       .name = measure.name,
                                       .title = measure.title,
                                       .about = measure.about,
                                       .per = per,
                                       .percent = measure.percent,
                                       .never_negative = !measure.amount && !measure.per_amount});
  Tick top = tick_of(context, measure);
  Tick bottom = tick_of(context, measure.per.value_or(Text{per, measure.count.place}), {}, measure.per_amount);
  if (measure.per_amount && (measure.share_by || measure.distribution)) {
    refuse(tree(measure.per_amount), R"(a measure with "per_add" cannot also have "share_by" or "distribution")");
  }
  if (measure.share_by && !measure.per) bottom = top;
  const bool inside_episode = context.names.episodes.find(per) != nullptr && event_name(measure.count) != per;
  if (measure.share_by && (inside_episode || measure.distribution)) {
    throw BadInput(measure.place, "a measure with \"share_by\" has no distribution, and is not counted per episode");
  }
  if (inside_episode || measure.distribution) {
    const Slot slot = running_total(context, measure);
    context.running_totals[measure.name] = slot;
    top = {.event = bottom.event,
           .identity = fmt::format("word {}", slot.offset),
           .amount = reader_of(context, slot),
           .origin = top.origin};
    if (measure.distribution) add_distribution(context, id, per, slot);
  }
  std::vector<Split> shares;
  if (measure.share_by) add_splits(context, measure.share_by, event_name(top.event), "", shares);
  for (Split& split : shares) std::tie(split.splits_divisor, split.shares) = std::pair(false, true);
  counters.add_series(context, id, top, bottom, shares);
  for (const Formula& by : measure.by) {
    std::vector<Split> splits = shares;
    add_splits(context, by, event_name(top.event), per, splits);
    counters.add_series(context, id, top, bottom, splits);
  }
}

void plan_outcomes(Context& context) {
  Counters& counters = context.counters;
  Builder& build = context.build;
  const Ref winner = build.word(context.code.words.winner, Type::side);
  const Ref decided = build.word(context.code.words.decided, Type::flag);
  const Ref unwon = build.equal(winner, nobody(context));
  const auto add = [&](const std::string& name, const std::string& title, Ref condition,
                       const std::vector<Split>& splits) {
    const int id = counters.add_measure(
        {.kind = MeasureKind::outcome, .name = name, .title = title, .per = "game", .percent = true});
    const Tick top{.event = Text{"game"}, .identity = name, .condition = [condition](Scope&) { return condition; }};
    counters.add_series(context, id, top, each("game"), splits);
  };
  add("win_rate", "Wins", build.negation(unwon),
      {{.name = "side", .identity = "winner", .value = [winner](Scope&) { return winner; }, .splits_divisor = false}});
  add("draw_rate", "Draws", build.both(unwon, decided), {});
  add("unfinished_rate", "Unfinished", build.negation(decided), {});
}

// In the score, a game that nobody won is shared among the sides, so that an even share means no advantage.
void plan_going_first(Context& context) {
  Counters& counters = context.counters;
  Builder& build = context.build;
  const int sides = context.code.entities.sides;
  const Ref first = first_side(context);
  const Ref winner = build.word(context.code.words.winner, Type::side);
  const Ref known = build.negation(build.equal(first, nobody(context)));
  const auto tick = [&](std::string identity, Ref amount) {
    Tick made = each("game");
    made.identity = std::move(identity);
    made.condition = [known](Scope&) { return known; };
    made.amount = [amount](Scope&) { return amount; };
    return made;
  };
  const auto is_free = [&](std::string_view name) {
    return std::ranges::count(context.book.measures, name, &Measure::name) == 0;
  };
  if (is_free("first_win_rate")) {
    const int id = counters.add_measure(
        {.name = "first_win_rate", .title = "Wins when going first", .per = "game", .percent = true});
    const Tick wins = tick("first won", build.plus(build.equal(winner, first), 0));
    const Tick games = tick("first known", build.constant(1));
    counters.add_series(context, id, wins, games, {});
    counters.add_series(context, id, wins, games,
                        {{.name = "first_side", .identity = "first side", .value = [first](Scope&) { return first; }}});
  }
  if (!is_free("first_score") || sides < 2) return;
  const int id = counters.add_measure({.name = "first_score",
                                       .title = fmt::format("First side's score ({:.3g}% is even)", 100.0 / sides),
                                       .per = "game",
                                       .percent = true,
                                       .headline = context.book.headline.empty()});
  const Ref score = build.choose({build.equal(winner, first), build.constant(sides),
                                  build.equal(winner, nobody(context)), build.constant(1), build.constant(0)});
  counters.add_series(context, id, tick("first's score", score), tick("whole score", build.constant(sides)), {});
}

OwnCounters plan_game_measures(Context& context) {
  Counters& counters = context.counters;
  const std::string& turn = context.book.turn.name;
  const auto add = [&](std::string name, std::string title, std::string per, int top) {
    const int bottom = counters.counter(context, each(per));
    const bool percent = name.ends_with("_rate");
    const int id = counters.add_measure(
        {.name = std::move(name), .title = std::move(title), .per = std::move(per), .percent = percent});
    counters.add_series(id, top, bottom);
    return id;
  };
  const int turns =
      add("turns", fmt::format("Game length in {}s", turn), "game", counters.counter(context, each("turn")));
  add_distribution(context, turns, "game", {.offset = context.code.words.turn});
  const OwnCounters own{.dice = counters.bare_counter(), .limit = counters.bare_counter()};
  add("dice", "Dice thrown per game", "game", own.dice);
  add("dice_per_turn", fmt::format("Dice thrown per {}", turn), "turn", own.dice);
  add("limit_rate", "Games stopped at the step limit", "game", own.limit);
  return own;
}

void add_automatic(Context& context, std::string name, std::string title, const std::string& event,
                   const std::string& per, const std::vector<Split>& splits = {}) {
  const int id = context.counters.add_measure({.kind = MeasureKind::automatic,
                                               .name = std::move(name),
                                               .title = std::move(title),
                                               .per = per,
                                               .percent = per != "game"});
  context.counters.add_series(context, id, each(event), each(per), splits);
}

void count_test(Context& context, const Test& test) {
  const std::string& name = test.name;
  for (const std::string& event : {name, name + ".passed", name + ".failed"})
    context.events.declare(event, test.arguments);
  add_automatic(context, "test." + name + ".taken", "Tests of " + name + " per game", name, "game");
  add_automatic(context, "test." + name + ".pass_rate", "Tests of " + name + " passed", name + ".passed", name);
}

void check_measure_names(Context& context) {
  auto& measures = context.counters.measures();
  std::vector<std::string> names;
  names.reserve(measures.size());
  for (const MeasureInfo& info : measures) names.push_back(info.name);
  const std::multiset<std::string_view> uses(names.begin(), names.end());
  for (const Measure& measure : context.book.measures) {
    if (uses.count(measure.name) < 2) continue;
    context.report(
        {{measure.place, fmt::format("there is already a measure named '{}'; choose another name", measure.name)}});
  }
  for (const Text& headline : context.book.headline) {
    const auto found = std::ranges::find(measures, headline.value, &MeasureInfo::name);
    if (found != measures.end()) {
      found->headline = true;
    } else {
      context.report(
          {{headline.place, fmt::format("unknown measure '{}'{}", headline.value, suggestion(headline.value, names))}});
    }
  }
  for (std::size_t index = 0;
       context.book.headline.empty() && index < std::min<std::size_t>(3, context.book.measures.size()); ++index) {
    std::ranges::find(measures, context.book.measures[index].name, &MeasureInfo::name)->headline = true;
  }
}

}  // namespace

void check_event_name(const Context& context, const Syntax& syntax, const std::string& name) {
  const Names& names = context.names;
  if (names.tests.find(name) != nullptr || names.tables.find(name) != nullptr || names.episodes.find(name) != nullptr ||
      is_closing_event(name) || name == "turn") {
    refuse(
        syntax,
        fmt::format("'{}' is already counted, as a test, a table, an episode or a built-in event; choose another name",
                    name));
  }
}

void count_table(Context& context, const Table& table, const std::string& event) {
  const std::string name = "table." + event;
  if (std::ranges::find(context.counters.measures(), name, &MeasureInfo::name) != context.counters.measures().end())
    return;
  std::vector<std::string> rows;
  context.events.declare(event, table.arguments);
  for (const Row& row : table.rows) {
    rows.push_back(row.name);
    context.events.declare(event + "." + row.name, table.arguments);
  }
  const Split split = row_split(event);
  context.counters.preset(split, Axis::Kind::label, std::move(rows));
  add_automatic(context, name + ".taken", "Uses of " + event + " per game", event, "game");
  add_automatic(context, name, "Rows of " + event, event, event, {split});
}

OwnCounters plan_measures(Context& context) {
  const Victory& victory = context.book.victory;
  for (const char* event : {"game", "side", "figure", "turn"}) context.events.declare(event);
  plan_episodes(context);
  const bool can_be_won = victory.wins || victory.loses || victory.score;
  if (can_be_won) plan_outcomes(context);
  for (const Measure& measure : context.book.measures) {
    context.attempt([&] {
      plan_measure(context, measure);
      return nullptr;
    });
  }
  if (can_be_won && sides_alternate(context.book)) plan_going_first(context);
  const OwnCounters own = plan_game_measures(context);
  check_measure_names(context);
  for (const Test& test : context.book.tests) count_test(context, test);
  for (const Table& table : context.book.tables) count_table(context, table, table.name);
  return own;
}

}  // namespace sandtable::rules
