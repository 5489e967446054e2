#include "sim/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"
#include "sim/engine/fault.hpp"
#include "sim/engine/interpreter.hpp"
#include "sim/engine/moments.hpp"
#include "sim/engine/piles.hpp"
#include "sim/engine/pool_words.hpp"
#include "sim/engine/pools.hpp"

namespace sandtable::sim {
namespace {

using Script = std::vector<std::string>;

class Recorder : public Observer, PoolWitness {
 public:
  Recorder(const rules::Program& program, const GameState& state, Lane lane, const Script* script)
      : program_(&program), state_(&state), lane_(lane), script_(script) {}

  // Nothing if the script has run out.
  std::optional<int> outcome(const LoadedProgram& loaded, GameState& state) {
    const Throw asked = pending_throw(loaded, state);
    if (asked.kind == Throw::Kind::asked) return rules::follow_script;
    std::uint64_t& position = state.streams()[asked.stream];
    const std::uint64_t key = state.status().dice_key;
    if (asked.kind == Throw::Kind::draw) return make_throw(asked, position, key);
    if (asked.kind == Throw::Kind::weighted) {
      const std::uint64_t luck = next_bits(position, key);
      const std::vector<std::uint32_t> weights = pending_weights(loaded, state);
      return weights.empty() ? rules::follow_script : rules::pick_by_weight(weights, luck);
    }
    if (asked.kind == Throw::Kind::card) {
      const auto pick = program_->code->instructions[state.status().next].as<rules::op::pick_card>();
      return script_ != nullptr && pick.scripted != 0 ? scripted_card(pick) : make_throw(asked, position, key);
    }
    untold_.emplace_back();
    const int value = asked.kind == Throw::Kind::described ? throw_described(pending_pool(loaded, state), position, key)
                                                           : throw_plain(asked, position, key);
    return trace.wanted.empty() ? std::optional(value) : std::nullopt;
  }

  bool add(std::int64_t row, std::int32_t amount) override { return lane_.add_checked(row, amount); }
  int row(RowId id) override { return lane_.row(id); }
  std::span<const std::int64_t> kept_dice(int outcome) override { return std::span(kept_).first(outcome); }

  void note(int number, const std::int64_t* values) override {
    using rules::NoteKind;
    Moment moment = read_moment(*program_, program_->code->notes[number], values);
    if (const int deck = program_->code->notes[number].deck; deck >= 0) show_hand(moment, deck, values[1]);
    if (moment.kind == NoteKind::option) return declined_.push_back(std::move(moment.after));
    if (moment.kind == NoteKind::choice) moment.declined = std::exchange(declined_, {});
    const bool unchanged =
        (moment.kind == NoteKind::change && moment.before == moment.after) ||
        (moment.kind == NoteKind::move && moment.from.x == moment.to.x && moment.from.y == moment.to.y);
    if (moment.kind == NoteKind::roll || moment.kind == NoteKind::test || moment.kind == NoteKind::table)
      tell_dice(moment);
    if (!unchanged && trace.moments.size() < most_moments) trace.moments.push_back(std::move(moment));
  }

  [[nodiscard]] std::size_t unused_dice() const { return script_ != nullptr ? script_->size() - used_ : 0; }

  Trace trace;

 private:
  struct Thrown {
    std::vector<int> faces;
    std::string pool;                // in words, if it was a described one
    std::vector<std::string> steps;  // the same
  };

  int throw_plain(const Throw& asked, std::uint64_t& position, std::uint64_t key) {
    std::vector<int>& faces = untold_.back().faces;
    std::uint64_t bits = 0;
    for (int die = 0; die < asked.dice; ++die) {
      if (die == 0 || asked.kind == Throw::Kind::pool) bits = next_bits(position, key);
      faces.push_back(script_ != nullptr ? next_scripted(asked.faces) : take_face(bits, asked.faces));
    }
    return read_pool(faces, asked.reading, asked.number);
  }

  int throw_described(const PoolThrow& asked, std::uint64_t& position, std::uint64_t key) {
    if (asked.has_too_many_dice() || asked.has_impossible_die()) return 0;  // play reports it
    pool_ = asked;
    if (asked.kept.empty()) untold_.back().pool = pool_words(*program_->code, asked);
    const bool keeps = asked.pool->reading == rules::DicePool::Reading::kept;
    const PoolOutcome thrown = witness_pool(asked, position, key, keeps ? kept_.data() : nullptr, *this);
    if (untold_.back().steps.empty()) untold_.back().steps.emplace_back("no dice");
    if (trace.wanted.empty()) lane_.add(rules::dice_row, thrown.thrown);
    return thrown.value;
  }

  int side(int kind, int by_chance) override {
    if (script_ == nullptr) return by_chance;
    if (pool_.named(kind) == nullptr) return next_scripted(pool_.sides(kind));
    if (runs_out(die_words(pool_, kind))) return 1;
    const std::string& typed = (*script_)[used_++];
    if (const std::optional<int> found = find_side(*program_->code, pool_, kind, typed)) return *found;
    std::vector<std::string> faces;
    for (int side = 1; side <= pool_.sides(kind); ++side) {
      std::string face = face_words(*program_->code, pool_.face(kind, side));
      if (std::ranges::count(faces, face) == 0) faces.push_back(std::move(face));
    }
    throw rules::BadInput(fmt::format("throw number {} is {}, but the die thrown then is a {}, which shows {}", used_,
                                      rules::printable(typed), die_words(pool_, kind),
                                      rules::printable(fmt::format("{}", fmt::join(faces, ", ")))));
  }

  void saw(const rules::PoolStep* step, std::span<const Shown> chosen, std::span<const Shown> fresh) override {
    for (const Shown die : fresh) untold_.back().faces.push_back(static_cast<int>(number_of(die)));
    untold_.back().steps.push_back(step_words(*program_->code, step, chosen, fresh));
  }

  std::optional<int> scripted_card(const rules::op::pick_card& pick) {
    const rules::Code& code = *program_->code;
    const rules::DeckLayout& deck = code.cards.decks[pick.deck];
    trace.wants_card = runs_out(deck.name);
    if (trace.wants_card) return std::nullopt;
    const std::int32_t* pile = state_->memory() + state_->registers()[pick.pile];
    const std::string& typed = (*script_)[used_++];
    if (const int position = find_card(code, deck, pile, typed); position >= 0) return position;
    throw rules::BadInput(fmt::format("throw number {} is {}, but a card of '{}' is drawn then, from among {}", used_,
                                      rules::printable(typed), deck.name,
                                      rules::printable(pile_words(code, deck, pile))));
  }

  void show_hand(Moment& moment, int deck, std::int64_t pile) {
    const rules::Code& code = *program_->code;
    moment.is_hand = true;
    moment.after = pile_words(code, code.cards.decks[deck], state_->memory() + pile);
    moment.before = std::exchange(hands_.try_emplace(pile, rules::empty_hand).first->second, moment.after);
  }

  // A roll tells of the latest throw. A test or a table tells of all that have not been told.
  void tell_dice(Moment& moment) {
    const bool is_roll = moment.kind == rules::NoteKind::roll && !untold_.empty();
    const auto first = is_roll ? untold_.end() - 1 : untold_.begin();
    const bool in_words = std::any_of(first, untold_.end(), [](const Thrown& one) { return !one.steps.empty(); });
    std::vector<std::string> words;
    for (auto one = first; one != untold_.end(); ++one) {
      moment.faces.insert(moment.faces.end(), one->faces.begin(), one->faces.end());
      words.insert(words.end(), one->steps.begin(), one->steps.end());
      if (in_words && one->steps.empty()) words.push_back(fmt::format("{}", fmt::join(one->faces, ", ")));
    }
    moment.shown = fmt::format("{}", fmt::join(words, "; "));
    if (is_roll && !first->pool.empty()) moment.dice = first->pool;
    untold_.erase(first, untold_.end());
  }

  bool runs_out(const std::string& die) {
    if (used_ == script_->size() && trace.wanted.empty()) trace.wanted = die;
    return !trace.wanted.empty();
  }

  int next_scripted(int faces) {
    if (runs_out(fmt::format("d{}", faces))) return 1;
    const std::string& typed = (*script_)[used_++];
    const int face = rules::parse_whole_number(typed).value_or(-1);
    if (face == 0 && (faces == 10 || faces == 100)) return faces;
    if (face >= 1 && face <= faces) return face;
    throw rules::BadInput(fmt::format("throw number {} is {}, but the die thrown then is a d{}, which shows 1 to {}",
                                      used_, rules::printable(typed), faces, faces));
  }

  const rules::Program* program_;
  const GameState* state_;
  Lane lane_;
  const Script* script_;
  std::size_t used_ = 0;
  std::vector<Thrown> untold_;
  std::vector<std::string> declined_;
  std::map<std::int64_t, std::string> hands_;                    // as each was last shown
  PoolThrow pool_;                                               // the one being thrown
  std::array<std::int64_t, rules::most_kept_faces + 1> kept_{};  // one more is a fault
};

Trace::Ending ending_of(const rules::Program& program, const GameState& state) {
  using Ending = Trace::Ending;
  const rules::Code& code = *program.code;
  if (state.status().met_limit) return Ending::step_limit;
  if (state.memory()[code.words.decided] != 0)
    return state.memory()[code.words.winner] == code.entities.nobody() ? Ending::drawn : Ending::won;
  return program.plan.measures.front().kind == rules::MeasureInfo::Kind::outcome ? Ending::unfinished : Ending::over;
}

void play_recorded(const LoadedProgram& loaded, GameState& state, Recorder& recorder) {
  Trace& trace = recorder.trace;
  for (std::optional<int> outcome; play_to_throw(loaded, state, recorder, outcome) != Stopped::at_end;) {
    outcome = recorder.outcome(loaded, state);
    if (outcome) continue;
    trace.ending = Trace::Ending::out_of_dice;
    return;
  }
  trace.ending = ending_of(*loaded.program, state);
  if (trace.ending == Trace::Ending::won)
    trace.winner = state.memory()[loaded.code->words.winner] - loaded.entities.side(0);
}

Trace record_game(const rules::Program& program, std::uint64_t dice_key, const Script* script) {
  const LoadedProgram loaded(program);
  GameState state = loaded.start;
  state.status().dice_key = dice_key;
  Ledger ledger(program);
  Recorder recorder(program, state, {ledger, 0}, script);
  Trace& trace = recorder.trace;
  try {
    play_recorded(loaded, state, recorder);
  } catch (const Fault& fault) {
    trace.ending = Trace::Ending::fault;
    trace.faults = {fault.describe(*program.code)};
  }
  ledger.close_batch(1);
  trace.tally = ledger.take();
  trace.unused_dice = recorder.unused_dice();
  return std::move(trace);
}

}  // namespace

Trace trace(const rules::Program& program, std::uint64_t seed, std::uint64_t game) {
  return record_game(program, game_key(seed, game), nullptr);
}

Trace trace(const rules::Program& program, const std::vector<int>& faces, std::uint64_t seed) {
  Script typed;
  for (const int face : faces) typed.push_back(std::to_string(face));
  return trace_typed(program, typed, seed);
}

Trace trace_typed(const rules::Program& program, const std::vector<std::string>& faces, std::uint64_t seed) {
  return record_game(program, game_key(seed, 1), &faces);
}

}  // namespace sandtable::sim
