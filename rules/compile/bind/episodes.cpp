// Episodes keep their running counts in hidden words of the game, so that `exact` sees them as state. One that
// opens inside another of the same name is part of the outer one.
#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

EpisodeWords& words_of(Context& context, const Episode& episode) {
  return context.episodes[context.names.episodes.index(episode)];
}

Ref add_to_word(Builder& build, int word, int amount) {
  return build.effect(Node::Kind::increase, word, {build.constant(0), build.constant(amount)});
}

Ref set_if_unset(Builder& build, int word, Ref value) {
  return build.command(op::store_if_zero{.word = word}, Type::nothing, {value});
}

// A label's word holds how far its mark is from the end of the list, where "other" is.
void plan_label(Context& context, const Episode& episode, const EpisodeLabel& label) {
  Builder& build = context.build;
  Labels ids;
  Slot slot = episode_word(context, episode);
  for (const EpisodeLabel::Mark& mark : label.marks) {
    const auto number = static_cast<int>(label.marks.size() - ids.size());
    ids.push_back(context.names.labels.declared(mark.label));
    const auto make = [&build, first = label.first, word = slot.offset, number](Scope&) {
      return first ? set_if_unset(build, word, build.constant(number)) : build.set_word(word, build.constant(number));
    };
    context.events.listen({.event = mark.event, .make = make});
  }
  ids.push_back(context.names.labels.declare("other"));
  slot.labels = build.label_set(std::move(ids));
  words_of(context, episode).labels.push_back(slot);
}

void plan_need(Context& context, const Episode& episode) {
  Builder& build = context.build;
  const int word = words_of(context, episode).needs = episode_word(context, episode).offset;
  context.events.listen(
      {.event = *episode.needs, .make = [&build, word](Scope&) { return add_to_word(build, word, 1); }});
  const auto link = [&context, &episode](Scope& scope) {
    const Ref open = context.build.between(context.build.word(words_of(context, episode).depth), 1, largest_number);
    return context.build.when(open, note(context, scope, {.kind = NoteKind::episode_link, .name = episode.name}));
  };
  if (context.narrate) context.events.listen({*episode.needs, Listener::Stage::narrate, link});
}

Ref clear_if_closed(Context& context, const EpisodeWords& words) {
  return context.build.command(op::clear_if_zero{.guard = words.depth, .first = words.first, .length = words.used},
                               Type::nothing, {});
}

// What follows when the depth has been lowered.
Ref finish_episode(Context& context, const Episode& episode, bool with_triggers) {
  Builder& build = context.build;
  const EpisodeWords& words = words_of(context, episode);
  Refs counting;
  const Ref opener = build.make({.kind = Node::Kind::add,
                                 .type = words.opened_by,
                                 .somebody = true,
                                 .low = 0,
                                 .high = context.code.entities.size(),
                                 .parts = {build.word(words.opener), build.constant(-1)}});
  Scope scope{.self = words.opened_by == Type::game ? the_game(context) : opener, .rule = episode.name};
  const Ref length = words.needs < 0 ? build.constant(no_number) : build.word(words.needs);
  const Ref counts = words.needs < 0 ? build.flag(true) : build.between(length, 1, largest_number);
  const Ref closing_note =
      note(context, scope, {.kind = NoteKind::episode_close, .name = episode.name}, {length, counts});
  // A trigger may open the episode again, which clears the words that later triggers still need.
  const auto& listeners = context.events.listeners(episode.name);
  const bool triggered = std::ranges::count(listeners, Listener::Stage::trigger, &Listener::stage) > 0;
  if (triggered) scope.self = build.hold(scope.self, counting);
  for (std::size_t index = 0; index < words.labels.size(); ++index) {
    const Slot& slot = words.labels[index];
    const std::vector<int> ids(slot.labels->rbegin(), slot.labels->rend());
    const Ref label = build.retyped(build.lookup(ids, 0, build.word(slot.offset)), Type::label, slot.labels);
    scope.names.push_back({episode.labels[index].name, triggered ? build.hold(label, counting) : label});
  }
  counting.push_back(raise(context, scope, episode.name, Listener::Stage::count));
  if (with_triggers) counting.push_back(raise(context, scope, episode.name, Listener::Stage::trigger));
  const Ref closed = build.between(build.word(words.depth), 0, 0);
  return build.sequence({context.narrate ? build.when(closed, closing_note) : build.nothing(),
                         build.when(build.both(closed, counts), build.sequence(std::move(counting))),
                         clear_if_closed(context, words)});
}

}  // namespace

Slot episode_word(Context& context, const Episode& episode) {
  EpisodeWords& words = words_of(context, episode);
  return {.offset = words.first + words.used++};
}

void plan_episodes(Context& context) {
  for (const Episode& episode : context.book.episodes) {
    EpisodeWords& words = context.episodes.emplace_back();
    words.depth = context.allocate(Owner::game).offset;
    words.first = static_cast<int>(context.code.memory.size());
    const auto per_episode = [&](const Measure& measure) {
      return measure.per && event_name(*measure.per) == episode.name;
    };
    const std::size_t size = 2 + episode.labels.size() + std::ranges::count_if(context.book.measures, per_episode);
    for (std::size_t word = 0; word < size; ++word) context.allocate(Owner::game);
    words.opener = episode_word(context, episode).offset;
    std::vector<std::string> names;
    for (const EpisodeLabel& label : episode.labels) {
      plan_label(context, episode, label);
      names.push_back(label.name);
    }
    if (episode.needs) plan_need(context, episode);
    context.events.declare(episode.name, names);
  }
}

Ref bind_episode(Context& context, Scope& scope, const Step& step) {
  Builder& build = context.build;
  const std::string& name = step.episode.value;
  const Episode* episode = context.names.episodes.use(name);
  if (episode == nullptr) {
    throw BadInput(step.episode.place, fmt::format("'{}' is not under \"episodes\"{}", name,
                                                   suggestion(name, context.names.episodes.names())));
  }
  EpisodeWords& words = words_of(context, *episode);
  if (words.opened_by != Type::nothing && words.opened_by != scope.self->type) {
    throw BadInput(step.episode.place, fmt::format("this episode is opened by {} here, but by {} elsewhere",
                                                   type_name(scope.self->type), type_name(words.opened_by)));
  }
  words.opened_by = scope.self->type;
  const Ref outermost = build.between(build.word(words.depth), 0, 0);
  const Ref opening_note = note(context, scope, {.kind = NoteKind::episode_open, .name = name});
  const Ref open = build.sequence(
      {context.narrate ? build.when(outermost, opening_note) : build.nothing(), clear_if_closed(context, words),
       set_if_unset(build, words.opener, build.plus(scope.self, 1)), add_to_word(build, words.depth, 1)});
  const Ref close = build.sequence({add_to_word(build, words.depth, -1), finish_episode(context, *episode, true)});
  scope.on_stop.push_back(close);
  const Ref body = bind_steps(context, scope, step.body);
  scope.on_stop.pop_back();
  return build.sequence({open, body, close});
}

Ref close_open_episodes(Context& context) {
  Refs steps;
  for (const Episode& episode : context.book.episodes) {
    const EpisodeWords& words = words_of(context, episode);
    if (words.opened_by == Type::nothing) continue;
    const Ref open = context.build.between(context.build.word(words.depth), 1, largest_number);
    const Ref close = context.build.set_word(words.depth, context.build.constant(0));
    steps.push_back(context.build.when(open, context.build.sequence({close, finish_episode(context, episode, false)})));
  }
  return context.build.sequence(std::move(steps));
}

}  // namespace sandtable::rules
