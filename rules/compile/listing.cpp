// The bytecode as text.
#include <fmt/format.h>

#include <iterator>

#include "rules/compile/program.hpp"
#include "rules/compile/registers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::string word_name(const Code& code, int word) {
  const auto after = code.word_names.upper_bound(word);
  if (after == code.word_names.begin()) return std::to_string(word);
  const auto& [first, name] = *std::prev(after);
  return word == first ? name : fmt::format("{}+{}", name, word - first);
}

// Empty for an operand that goes without saying.
std::string operand_text(const Code& code, const Instruction& instruction, std::size_t operand) {
  const std::int32_t value = instruction.operands[operand];
  const Role role = info(instruction.op).slots[operand].role;
  if (is_register(role)) {
    const RegisterRange range = registers_of(instruction, operand, code.entities);
    const std::string_view kind = role == Role::place && is_figure_place(value) ? "figure:" : "";
    if (range.count == 0) return "";
    if (range.count > 1) return fmt::format("r{}..r{}", range.first, range.first + range.count - 1);
    return range.first == zero_register ? fmt::format("{}0", kind) : fmt::format("{}r{}", kind, range.first);
  }
  if (role == Role::length || (value == 0 && (role == Role::offset || role == Role::extra_row))) return "";
  if (role == Role::word) return word_name(code, value);
  if (role == Role::procedure) return fmt::format("@{}", value);
  if (role != Role::stream) return std::to_string(value);
  const int kind = value / code.entities.size();
  const int thrower = value % code.entities.size();
  return fmt::format("'{}'{}", code.throw_kinds.at(kind), thrower == 0 ? "" : fmt::format("+{}", thrower));
}

std::string instruction_text(const Code& code, const Instruction& instruction) {
  const OperationInfo& operation = info(instruction.op);
  std::string text = fmt::format("{:<16}", operation.name);
  for (std::size_t operand = 0; operand < operation.operands().size(); ++operand) {
    const std::string value = operand_text(code, instruction, operand);
    if (!value.empty()) text += fmt::format(" {}={}", operation.slots[operand].name, value);
  }
  if (instruction.yes >= 0) text += fmt::format(" -> @{}", instruction.yes);
  if (instruction.no >= 0) text += fmt::format(" else @{}", instruction.no);
  return text.erase(text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string listing(const Program& program) {
  const Code& code = *program.code;
  std::string text;
  const Phrase* shown = nullptr;
  for (int at = 0; at < std::ssize(code.instructions); ++at) {
    const Instruction& instruction = code.instructions[at];
    const Syntax* rule = code.sources[instruction.source].rule;
    const Phrase* phrase = rule != nullptr ? rule->phrase : nullptr;
    if (const auto procedure = code.procedure_names.find(at); procedure != code.procedure_names.end()) {
      text += fmt::format("{}{}:\n", at == 0 ? "" : "\n", printable(procedure->second));
      shown = nullptr;
    }
    if (phrase != shown) {
      text += phrase == nullptr
                  ? "  (the turn and its counts)\n"
                  : fmt::format("  {}: {}\n", location(phrase->text.place), printable(phrase->text.value));
    }
    shown = phrase;
    text += fmt::format("{:>10}  {}\n", fmt::format("@{}", at), printable(instruction_text(code, instruction)));
  }
  return text;
}

}  // namespace sandtable::rules
