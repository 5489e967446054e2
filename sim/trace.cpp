#include "sim/trace.hpp"

#include <fmt/format.h>

#include <numeric>
#include <span>

#include "sim/engine/interpreter.hpp"
#include "sim/engine/moments.hpp"
#include "sim/engine/random_table.hpp"

namespace sandtable::sim {
namespace {

struct OutOfDice : std::exception {
  explicit OutOfDice(int die) : faces(die) {}
  int faces;
};

class Recorder {
 public:
  Recorder(const Stage& stage, std::uint64_t game, const std::vector<int>* script)
      : stage_(&stage), streams_(stream_keys(stage)), game_(game), script_(script) {}

  // Plain dice share one random number, as they do in a run.
  std::span<int> throw_dice(std::int64_t stream, int dice, int faces, bool share_bits) {
    latest_.clear();
    std::uint64_t bits = 0;
    for (int die = 0; die < dice; ++die) {
      if (die == 0 || !share_bits) bits = next_bits(streams_[stream], game_);
      latest_.push_back(script_ != nullptr ? next_scripted(faces) : take_face(bits, faces));
    }
    untold_.insert(untold_.end(), latest_.begin(), latest_.end());
    return latest_;
  }

  int draw(std::int64_t stream, int count) { return count > 1 ? draw_index(streams_[stream], game_, count) : 0; }

  void record(int number, const std::int64_t* values) {
    using rules::NoteKind;
    Moment moment = read_moment(*stage_, stage_->code->notes[number], values);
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
    if (used_ == script_->size()) throw OutOfDice(faces);
    const int face = (*script_)[used_++];
    if (face == 0 && (faces == 10 || faces == 100)) return faces;
    if (face >= 1 && face <= faces) return face;
    throw rules::BadInput(fmt::format("throw number {} is {}, but the die thrown then is a d{}, which shows 1 to {}",
                                      used_, face, faces, faces));
  }

  const Stage* stage_;
  std::vector<std::uint64_t> streams_;
  std::uint64_t game_;
  const std::vector<int>* script_;
  std::size_t used_ = 0;
  std::vector<int> latest_, untold_;
};

class RecordingTable : public LedgerLane {
 public:
  RecordingTable(LedgerLane lane, Recorder& recorder) : LedgerLane(lane), recorder_(&recorder) {}

  static bool ready() { return true; }
  void note(int number, const std::int64_t* values) { recorder_->record(number, values); }
  int roll(std::int64_t stream, int dice, int faces) {
    return read_pool(recorder_->throw_dice(stream, dice, faces, true), rules::Pool::sum, 0);
  }
  int pool(std::int64_t stream, int dice, int faces, rules::Pool reading, std::int64_t number) {
    return read_pool(recorder_->throw_dice(stream, dice, faces, false), reading, number);
  }
  int draw(std::int64_t stream, int count) { return recorder_->draw(stream, count); }

 private:
  Recorder* recorder_;
};

Trace::Ending ending_of(const Stage& stage, const GameState& state) {
  using Ending = Trace::Ending;
  const rules::FixedWords& words = stage.code->words;
  if (state.met_limit) return Ending::step_limit;
  if (state.memory[words.decided] != 0)
    return state.memory[words.winner] == stage.entities.nobody() ? Ending::drawn : Ending::won;
  const auto& measures = stage.program->plan.measures;
  return measures.front().kind == rules::MeasureInfo::Kind::outcome ? Ending::unfinished : Ending::over;
}

Trace record_game(const rules::Program& program, std::uint64_t game, const std::vector<int>* script) {
  const Stage stage(program);
  GameState state(stage);
  Ledger ledger(program);
  Recorder recorder(stage, game, script);
  Trace& trace = recorder.trace;
  state.restart(stage);
  try {
    interpret(stage, state, RecordingTable({ledger, 0}, recorder));
    trace.ending = ending_of(stage, state);
    if (trace.ending == Trace::Ending::won)
      trace.winner = state.memory[stage.code->words.winner] - stage.entities.side(0);
  } catch (const OutOfDice& wanted) {
    trace.ending = Trace::Ending::out_of_dice;
    trace.wanted = fmt::format("d{}", wanted.faces);
  } catch (const Fault& fault) {
    trace.ending = Trace::Ending::fault;
    trace.faults = {fault.describe(stage)};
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
