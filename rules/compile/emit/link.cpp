#include "rules/compile/emit/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "rules/compile/emit/emitter.hpp"
#include "rules/compile/registers.hpp"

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

std::vector<int> lay_out_rows(const std::vector<CounterLayout>& counters, int dice_counter, Code& code) {
  std::vector<int> first_rows;
  code.fixed_rows = {{-1, 0}, {dice_counter, 0}};
  for (const CounterLayout& shape : counters) {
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

void append_procedure(const Instructions& procedure, Code& code) {
  const int first = static_cast<int>(code.instructions.size());
  if (first + procedure.size() > most_instructions) {
    throw BadInput(
        fmt::format("the rules are too large: with each value, test and table written out where it is used, "
                    "they are past the limit of {} instructions",
                    most_instructions));
  }
  for (Instruction instruction : procedure) {
    if (instruction.yes >= 0) instruction.yes += first;
    if (instruction.no >= 0) instruction.no += first;
    code.instructions.push_back(instruction);
  }
}

void keep_sources_alive(Code& code) {
  std::unordered_set<const Phrase*> phrases;
  for (const InstructionSource& source : code.sources) {
    for (const Syntax* syntax : {source.rule, source.origin}) {
      if (syntax != nullptr && syntax->phrase != nullptr && phrases.insert(syntax->phrase).second)
        code.phrases.push_back(syntax->phrase->shared_from_this());
    }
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

  Emitter emitter(unit, code.sources);
  std::vector<int> starts(input.procedures->size(), -1);
  for (std::vector<int> wanted{input.closing, 0}; !wanted.empty();) {
    const int procedure = wanted.back();
    wanted.pop_back();
    if (starts[procedure] >= 0) continue;
    starts[procedure] = static_cast<int>(code.instructions.size());
    code.procedure_names[starts[procedure]] = (*input.procedures)[procedure].name;
    Instructions body = emitter.emit_procedure(procedure);
    if (input.optimise) optimise(body, emitter.frame_size(), code.entities);
    append_procedure(body, code);
    for (const Instruction& instruction : body) {
      if (const int* callee = find_operand(instruction, Role::procedure)) wanted.push_back(*callee);
    }
  }
  for (Instruction& instruction : code.instructions) {
    if (int* callee = find_operand(instruction, Role::procedure)) *callee = starts[*callee];
  }
  code.closing = starts[input.closing];
  code.frame_size = emitter.frame_size() + 4;
  keep_sources_alive(code);
}

}  // namespace sandtable::rules
