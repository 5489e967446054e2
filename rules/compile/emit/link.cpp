#include "rules/compile/emit/link.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "rules/compile/emit/emitter.hpp"

namespace sandtable::rules {
namespace {

constexpr int most_fixed_keys = 256;
constexpr int most_copied_steps = 8;
constexpr std::size_t most_instructions = 2'000'000;

void find_callees(Ref node, std::vector<int>& callees) {
  if (node->kind == Node::Kind::call) callees.push_back(node->k[0]);
  for (const Ref part : node->parts) {
    if (!part->pure) find_callees(part, callees);
  }
}

// A procedure is written out where it is called if there is one such place, or it is short with all that it calls.
std::vector<bool> choose_inlined(const std::deque<Procedure>& procedures) {
  const std::size_t count = procedures.size();
  std::vector<std::vector<int>> callees(count);
  std::vector<int> calls(count);
  for (std::size_t index = 0; index < count; ++index) {
    find_callees(procedures[index].body, callees[index]);
    for (const int callee : callees[index]) ++calls[callee];
  }
  std::vector<bool> inlined(count);
  for (std::size_t index = 0; index < count; ++index) {
    int steps = 0;
    for (std::vector<int> open{static_cast<int>(index)}; !open.empty() && steps <= most_copied_steps;) {
      const int next = open.back();
      open.pop_back();
      steps += std::max(1, procedures[next].steps);
      open.insert(open.end(), callees[next].begin(), callees[next].end());
    }
    inlined[index] = calls[index] == 1 || steps <= most_copied_steps;
  }
  return inlined;
}

std::vector<int> lay_out_rows(const std::vector<CounterShape>& counters, int dice_counter, Code& code) {
  std::vector<int> first_rows;
  code.fixed_rows = {{-1, 0}, {dice_counter, 0}};
  for (const CounterShape& shape : counters) {
    const bool fixed = shape.size > 0 && shape.size <= most_fixed_keys;
    const int counter = static_cast<int>(first_rows.size());
    if (counter == dice_counter) {
      first_rows.push_back(dice_row);
      continue;
    }
    first_rows.push_back(fixed ? static_cast<int>(code.fixed_rows.size()) : -1);
    for (int key = 0; fixed && key < shape.size; ++key) code.fixed_rows.push_back({counter, key});
  }
  return first_rows;
}

void append_listing(const Listing& listing, Code& code) {
  if (listing.size() > std::numeric_limits<std::int16_t>::max() || code.instructions.size() > most_instructions) {
    throw BadInput(
        "the rules are too large: an action or table is too long with all that it uses written out; split it into "
        "several actions");
  }
  int number = 0;
  for (const Line& line : listing) {
    Instruction& instruction = code.instructions.emplace_back(line.instruction);
    if (line.yes >= 0) instruction.yes = static_cast<std::int16_t>(line.yes - number);
    if (line.no >= 0) instruction.no = static_cast<std::int16_t>(line.no - number);
    code.origins.push_back(line.origin);
    ++number;
  }
}

void keep_origins_alive(Code& code) {
  std::unordered_set<const Phrase*> phrases;
  for (const Syntax* origin : code.origins) {
    if (origin != nullptr && phrases.insert(origin->phrase).second)
      code.phrases.push_back(origin->phrase->shared_from_this());
  }
}

}  // namespace

void link(LinkInput input, Code& code) {
  Unit unit{.procedures = input.procedures,
            .inlined = choose_inlined(*input.procedures),
            .watch_lists = code.watch_lists,
            .entities = code.entities,
            .locals = input.locals};
  unit.first_rows = lay_out_rows(input.counters, input.dice_counter, code);
  unit.counters = std::move(input.counters);

  code.limit_row = unit.first_rows[input.limit_counter];

  Emitter emitter(unit);
  std::vector<int> starts(input.procedures->size(), -1);
  for (std::vector<int> wanted{input.closing, 0}; !wanted.empty();) {
    const int procedure = wanted.back();
    wanted.pop_back();
    if (starts[procedure] >= 0) continue;
    starts[procedure] = static_cast<int>(code.instructions.size());
    Listing listing = emitter.emit_procedure(procedure);
    optimise(listing, static_cast<Register>(emitter.frame_size()), code.entities);
    append_listing(listing, code);
    for (const Line& line : listing) {
      if (names_a_procedure(line.instruction.op)) wanted.push_back(line.instruction.k[0]);
    }
  }
  for (Instruction& instruction : code.instructions) {
    if (names_a_procedure(instruction.op)) instruction.k[0] = starts[instruction.k[0]];
  }
  code.closing = starts[input.closing];
  code.frame_size = emitter.frame_size() + 4;
  keep_origins_alive(code);
}

}  // namespace sandtable::rules
