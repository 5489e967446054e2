#include "sim/choosing.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "sim/engine/fault.hpp"
#include "sim/engine/interpreter.hpp"
#include "sim/engine/menus.hpp"
#include "sim/native/native_code.hpp"

namespace sandtable::sim {

struct ChoosingPlayer::Parts final : Asker {
  Parts(const rules::Program& program, Engine engine)
      : loaded(program, this),
        state(loaded.start),
        ledger(program),
        native(engine == Engine::native ? NativeCode::compile(loaded) : nullptr) {}

  rules::Decision decision(int choice) {
    if (reads_table) table.resize(table_size(*loaded.code, state.memory()));
    return read_menu(*loaded.code, state.memory(), state.points(), choice, reads_table ? table.data() : nullptr);
  }

  int ask(int choice, std::uint64_t luck) override {
    const rules::Decision asked = decision(choice);
    const int place = chooser->choose(asked, luck);
    if (place < rules::follow_script || place >= std::ssize(asked.options))
      throw std::out_of_range("the chooser took an option that is not open");
    return place;
  }

  void tell(int choice, std::int32_t option) override {
    // A script may have used an action that made a choice of its own.
    if (state.memory()[loaded.code->menus.first + rules::menu_choice] != choice) return;
    const rules::Decision asked = decision(choice);
    const auto place = std::ranges::find(asked.options, option) - asked.options.begin();
    if (place < std::ssize(asked.options)) chooser->followed(asked, static_cast<int>(place));
  }

  void begin(std::uint64_t dice_key) {
    ledger.discard_game(0);
    state.restart(loaded.start, dice_key);
    chooser->begin_game();
  }

  LoadedProgram loaded;
  GameState state;
  Ledger ledger;
  std::unique_ptr<NativeCode> native;
  Chooser* chooser = nullptr;
  bool reads_table = false;
  std::vector<std::int32_t> table;
};

ChoosingPlayer::ChoosingPlayer(const rules::Program& program, Engine engine)
    : parts_(std::make_unique<Parts>(program, engine)) {}
ChoosingPlayer::ChoosingPlayer(ChoosingPlayer&&) noexcept = default;
ChoosingPlayer& ChoosingPlayer::operator=(ChoosingPlayer&&) noexcept = default;
ChoosingPlayer::~ChoosingPlayer() = default;

void ChoosingPlayer::play(std::uint64_t seed, std::uint64_t game, Chooser& chooser) {
  Parts& parts = *parts_;
  parts.chooser = &chooser;
  parts.reads_table = chooser.reads_table();
  if (parts.native) {
    parts.begin(game_key(seed, game));
    if (parts.native->play_to_end(parts.state, {parts.ledger, 0})) return;
  }
  parts.begin(game_key(seed, game));
  try {
    play_to_end(parts.loaded, parts.state, {parts.ledger, 0});
  } catch (const Fault& fault) {
    // No replay would make the caller's choices, so none is offered.
    rules::Diagnostic error = fault.describe(*parts.loaded.code);
    throw PlayError(std::move(error.place), error.message + " (in a game that the sides' choices allow)", game);
  }
}

std::int32_t ChoosingPlayer::count(RowId row) const {
  const int found = parts_->ledger.find_row(row);
  return found == rules::spare_row ? 0 : parts_->ledger.lane(0)[found];
}

int ChoosingPlayer::figures_left(int side) const {
  const std::vector<rules::FigureInfo>& figures = parts_->loaded.program->figures;
  const std::int32_t* memory = parts_->state.memory();
  int left = 0;
  for (int figure = 0; figure < std::ssize(figures); ++figure) {
    const auto holds = [&](const rules::MenuTable::Gone& gone) {
      return memory[gone.attribute + figure] == gone.label;
    };
    if (figures[figure].side == side && std::ranges::none_of(parts_->loaded.code->menus.gone, holds)) ++left;
  }
  return left;
}

}  // namespace sandtable::sim
