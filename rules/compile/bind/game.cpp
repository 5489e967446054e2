#include "rules/compile/bind/game.hpp"

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/deployment.hpp"
#include "rules/compile/bind/probe.hpp"

namespace sandtable::rules {
namespace {

constexpr int usual_steps = 10'000;
constexpr int usual_steps_per_figure = 200;

Ref for_each_owner(Context& context, Scope& game, Owner each, const MemberMaker& body, const Formula& order = {},
                   const MemberAsker& ask = {}) {
  if (each == Owner::game && order && is_alternating(tree(order)))
    refuse(tree(order), R"(the game has no sides to take turns; write "each": "figure" or "each": "side")");
  if (each == Owner::game) return body(game.self);
  if (each == Owner::figure && context.code.entities.figures == 1 && (!order || tree(order).parts.empty())) {
    return body(context.build.member(0, Type::figure));
  }
  Refs steps;
  const Ref group =
      base_group(context, each == Owner::figure ? BaseGroup::everyone : BaseGroup::sides, game.self, steps);
  steps.push_back(for_each_member(context, game, group, body, order, ask));
  return context.build.sequence(std::move(steps));
}

Ref bind_phases(Context& context, const std::vector<Phase>& phases) {
  Builder& build = context.build;
  Refs steps;
  for (const Phase& phase : phases) {
    Scope game{.self = the_game(context), .rule = phase.name};
    const auto body = [&](Ref member) {
      Scope scope{.self = member, .rule = phase.name};
      const bool alone = member->is_constant() && phases.size() == 1;  // the turn itself has just refuelled
      return build.sequence({alone ? build.nothing() : build.command(op::refuel{}, Type::nothing, {}),
                             note(context, scope, {.kind = NoteKind::activation, .name = phase.name}),
                             call_steps(context, phase.steps, scope)});
    };
    const auto ask = [&](Ref member, const Syntax& formula, Type type) {
      Scope scope{.self = member, .names = {{"it", member}}, .rule = phase.name};
      return bind_as(context, scope, formula, type);
    };
    steps.push_back(mark_phase(context, phase));
    if (const Ref step =
            context.attempt([&] { return for_each_owner(context, game, phase.each, body, phase.order, ask); }))
      steps.push_back(step);
  }
  return build.sequence(std::move(steps));
}

class Judge {
 public:
  explicit Judge(Context& context) : context_(&context), build_(&context.build) {
    for (int side = 0; side < context.code.entities.sides; ++side)
      sides_.push_back(build_->member(context.code.entities.side(side), Type::side));
  }

  // All sides are asked before any is marked, so that two can break at once.
  Ref end_of_turn() {
    const Victory& victory = context_->book.victory;
    Refs steps;
    Refs marks;
    Ref any_lost = build_->flag(false);
    for (const Ref side : victory.loses ? sides_ : Refs{}) {
      const Ref lost = build_->hold(ask(victory.loses, side, Type::flag), steps);
      marks.push_back(
          build_->when(lost, build_->effect(Node::Kind::store, context_->beaten.offset, {side, build_->flag(true)})));
      any_lost = build_->either(any_lost, lost);
    }
    steps.push_back(build_->when(any_lost, build_->sequence(std::move(marks))));
    if (victory.wins) {
      Refs winners;
      for (const Ref side : sides_)
        winners.push_back(build_->hold(build_->both(unbeaten(side), ask(victory.wins, side, Type::flag)), steps));
      steps.push_back(build_->when(build_->between(count(winners), 1, largest_number), decide(winners)));
    }
    const Refs left = survivors();
    const Ref settled = build_->between(count(left), 0, sides_.size() > 1 ? 1 : 0);
    steps.push_back(build_->when(build_->both(any_lost, settled), decide(left)));
    return build_->sequence(std::move(steps));
  }

  Ref out_of_time() { return context_->book.victory.score ? decide(survivors()) : close(); }

 private:
  Ref close() { return build_->command(op::finish{.procedure = context_->closing}, Type::nothing, {}); }
  Ref unbeaten(Ref side) { return build_->negation(build_->load(context_->beaten.offset, side, Type::flag)); }

  Refs survivors() {
    Refs flags;
    for (const Ref side : sides_) flags.push_back(unbeaten(side));
    return flags;
  }

  Ref count(const Refs& flags) {
    Ref sum = build_->constant(0);
    for (const Ref flag : flags) sum = build_->arithmetic(Node::Kind::add, sum, flag);
    return sum;
  }

  Ref ask(const Formula& formula, Ref side, Type type) {
    Scope scope{.self = side, .rule = "victory"};
    const Ref answer =
        formula ? context_->attempt([&] { return bind_as(*context_, scope, tree(formula), type); }) : nullptr;
    return answer != nullptr ? answer : build_->constant(0, type);
  }

  // The contender with the best score wins; equals, or none, draw.
  Ref decide(const Refs& contenders) {
    const FixedWords& words = context_->code.words;
    const Ref best = build_->local(Type::number);
    Refs steps{build_->declare(best, build_->constant(-largest_number)),
               build_->set_word(words.decided, build_->flag(true))};
    for (std::size_t index = 0; index < sides_.size(); ++index) {
      Refs weigh;
      const Ref score = build_->hold(ask(context_->book.victory.score, sides_[index], Type::number), weigh);
      const Ref lead = build_->sequence({build_->assign(best, score), build_->set_word(words.winner, sides_[index])});
      weigh.push_back(build_->choose({build_->equal(best, score), build_->set_word(words.winner, nobody(*context_)),
                                      build_->negation(build_->at_most(score, best)), lead, build_->nothing()}));
      steps.push_back(build_->when(contenders[index], build_->sequence(std::move(weigh))));
    }
    steps.push_back(close());
    return build_->sequence(std::move(steps));
  }

  Context* context_;
  Builder* build_;
  Refs sides_;
};

Ref bind_closing(Context& context, const Syntax* probe, const Bindings& probed) {
  Builder& build = context.build;
  Scope game{.self = the_game(context), .rule = "game"};
  Refs steps{close_open_episodes(context)};
  for (const auto& [event, each] : {std::pair("figure", Owner::figure), {"side", Owner::side}, {"game", Owner::game}}) {
    if (context.events.listeners(event).empty()) continue;
    steps.push_back(for_each_owner(context, game, each, [&, name = event](Ref member) {
      Scope scope{.self = member, .rule = name};
      return raise(context, scope, name);
    }));
  }
  game.names = probed;
  const Ref result = probe == nullptr ? nullptr : context.attempt([&] {
    const Observing observing(context);
    const Ref value = bind(context, game, *probe, Want::condition);
    if (!value->pure) refuse(*probe, "this cannot throw dice or change the game");
    return converted(context, value, Type::number, *probe);
  });
  steps.push_back(build.command(op::halt{}, Type::nothing, {result != nullptr ? result : build.constant(0)}));
  return build.sequence(std::move(steps));
}

int setting_or(Context& context, const Formula& formula, int most, int otherwise) {
  const Ref value =
      formula ? context.attempt([&] { return context.build.constant(bind_setting(context, formula, 1, most)); })
              : nullptr;
  return value != nullptr ? value->value() : otherwise;
}

}  // namespace

void bind_game(Context& context, const Syntax* probe) {
  Builder& build = context.build;
  const Turn& turn = context.book.turn;
  context.procedures = {{.name = "the game"}, {.name = "end game"}, {.name = "the final count"}};
  context.ending = 1;
  context.closing = 2;
  const Bindings probed = probe != nullptr ? plan_probe(context, *probe) : Bindings{};
  listen_for_triggers(context);
  const int usual = std::clamp(usual_steps_per_figure * context.code.entities.figures, usual_steps, most_steps);
  context.code.step_limit = setting_or(context, turn.step_limit, most_steps, usual);
  const int limit = setting_or(context, turn.limit, most_turns, 1);

  Scope game{.self = the_game(context), .rule = "turn"};
  Judge judge(context);
  const Ref set_up = bind_phases(context, turn.set_up);
  const Ref next = build.command(op::next_turn{.turn = context.code.words.turn, .limit = limit}, Type::flag, {});
  const Ref one_turn = build.sequence(
      {note(context, game, {.kind = NoteKind::turn, .name = turn.name}, {build.word(context.code.words.turn)}),
       raise(context, game, "turn"), bind_phases(context, turn.phases), judge.end_of_turn()});
  context.procedures[0].body = build.sequence(
      {draw_plans(context), draw_first_side_early(context), set_up, build.loop(next, one_turn), judge.out_of_time()});
  // Judging can end the game again, through a table's steps or a trigger, so it has to use a step.
  const Victory& victory = context.book.victory;
  const Ref spend =
      victory.wins || victory.loses || victory.score ? build.command(op::spend{}, Type::nothing, {}) : build.nothing();
  context.procedures[context.ending].body = build.sequence({spend, judge.end_of_turn(), judge.out_of_time()});
  bind_pending(context);
  context.procedures[context.closing].body = bind_closing(context, probe, probed);
  bind_pending(context);
}

}  // namespace sandtable::rules
