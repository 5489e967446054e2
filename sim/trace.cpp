#include "sim/trace.hpp"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "sim/engine/fault.hpp"
#include "sim/engine/interpreter.hpp"
#include "sim/engine/moments.hpp"

namespace sandtable::sim {
namespace {

class Recorder : public Observer {
 public:
  Recorder(const rules::Program& program, Lane lane, const std::vector<int>* script)
      : program_(&program), lane_(lane), script_(script) {}

  // Nothing if the script has run out.
  std::optional<int> outcome(const Throw& asked, GameState& state) {
    std::uint64_t& position = state.streams()[asked.stream];
    const std::uint64_t key = state.status().dice_key;
    if (asked.kind == Throw::Kind::draw) return make_throw(asked, position, key);
    latest_.clear();
    std::uint64_t bits = 0;
    for (int die = 0; die < asked.dice; ++die) {
      if (script_ != nullptr && used_ == script_->size()) return std::nullopt;
      if (die == 0 || asked.kind == Throw::Kind::pool) bits = next_bits(position, key);
      latest_.push_back(script_ != nullptr ? next_scripted(asked.faces) : take_face(bits, asked.faces));
    }
    untold_.insert(untold_.end(), latest_.begin(), latest_.end());
    return read_pool(latest_, asked.reading, asked.number);
  }

  bool add(std::int64_t row, std::int32_t amount) override { return lane_.add_checked(row, amount); }
  int row(RowId id) override { return lane_.row(id); }

  void note(int number, const std::int64_t* values) override {
    using rules::NoteKind;
    Moment moment = read_moment(*program_, program_->code->notes[number], values);
    const bool unchanged =
        (moment.kind == NoteKind::change && moment.before == moment.after) ||
        (moment.kind == NoteKind::move && moment.from.x == moment.to.x && moment.from.y == moment.to.y);
    if (moment.kind == NoteKind::roll || moment.kind == NoteKind::test || moment.kind == NoteKind::table) {
      const auto first = moment.kind == NoteKind::roll ? untold_.end() - std::ssize(latest_) : untold_.begin();
      moment.faces.assign(first, untold_.end());
      untold_.erase(first, untold_.end());
    }
    if (!unchanged && trace.moments.size() < most_moments) trace.moments.push_back(std::move(moment));
  }

  [[nodiscard]] std::size_t unused_dice() const { return script_ != nullptr ? script_->size() - used_ : 0; }

  Trace trace;

 private:
  int next_scripted(int faces) {
    const int face = (*script_)[used_++];
    if (face == 0 && (faces == 10 || faces == 100)) return faces;
    if (face >= 1 && face <= faces) return face;
    throw rules::BadInput(fmt::format("throw number {} is {}, but the die thrown then is a d{}, which shows 1 to {}",
                                      used_, face, faces, faces));
  }

  const rules::Program* program_;
  Lane lane_;
  const std::vector<int>* script_;
  std::size_t used_ = 0;
  std::vector<int> latest_, untold_;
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
  for (std::optional<int> outcome; play_to_throw(loaded, state, recorder, outcome) == Stopped::at_throw;) {
    const Throw asked = pending_throw(loaded, state);
    outcome = recorder.outcome(asked, state);
    if (outcome) continue;
    trace.ending = Trace::Ending::out_of_dice;
    trace.wanted = fmt::format("d{}", asked.faces);
    return;
  }
  trace.ending = ending_of(*loaded.program, state);
  if (trace.ending == Trace::Ending::won)
    trace.winner = state.memory()[loaded.code->words.winner] - loaded.entities.side(0);
}

Trace record_game(const rules::Program& program, std::uint64_t dice_key, const std::vector<int>* script) {
  const LoadedProgram loaded(program);
  GameState state = loaded.start;
  state.status().dice_key = dice_key;
  Ledger ledger(program);
  Recorder recorder(program, {ledger, 0}, script);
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
  return record_game(program, game_key(seed, 1), &faces);
}

}  // namespace sandtable::sim
