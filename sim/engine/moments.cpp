#include "sim/engine/moments.hpp"

#include <fmt/format.h>

#include <bit>
#include <optional>
#include <span>

namespace sandtable::sim {
namespace {

using rules::Type;

std::string text_of_value(const rules::Program& program, Type type, std::int64_t value) {
  const rules::Entities& entities = program.code->entities;
  if ((type == Type::figure || type == Type::side) && value == entities.nobody()) return "nobody";
  switch (type) {
    case Type::flag:
      return value != 0 ? "true" : "false";
    case Type::label:
      return program.code->labels[value];
    case Type::figure:
      return program.figures[value].name;
    case Type::side:
      return program.sides[value - entities.side(0)].name;
    case Type::game:
      return "the game";
    case Type::area:
      return program.layout.area_name(value);
    case Type::point:
      return fmt::format("({:.4g}, {:.4g})", std::bit_cast<Point>(value).x, std::bit_cast<Point>(value).y);
    default:
      return std::to_string(value);
  }
}

std::optional<int> number_if_any(std::int64_t value) {
  return value == rules::no_number ? std::nullopt : std::optional(static_cast<int>(value));
}

void read_table_moment(const rules::Note& note, std::span<const std::int64_t> values, Moment& moment) {
  moment.number = number_if_any(values[0]);
  if (values[1] < std::ssize(note.outcomes)) moment.row = note.outcomes[values[1]];
  if (!note.columns.empty()) moment.column = note.columns[values[2]];
  for (std::size_t row = 0; row + 3 < values.size(); ++row) {
    if (const auto top = number_if_any(values[row + 3])) moment.edges.push_back({note.outcomes[row], *top});
  }
}

void read_details(const rules::Program& program, const rules::Note& note, std::span<const std::int64_t> values,
                  Moment& moment) {
  using rules::NoteKind;
  if (!values.empty() && note.types[1] == Type::number && note.kind != NoteKind::change &&
      note.kind != NoteKind::result) {
    moment.number = number_if_any(values[0]);
  }
  switch (note.kind) {
    case NoteKind::test:
      moment.target = static_cast<int>(values[1]);
      moment.passed = values[2] != 0;
      moment.after = note.outcomes[values[2]];
      break;
    case NoteKind::table:
      read_table_moment(note, values, moment);
      break;
    case NoteKind::change:
      moment.before = text_of_value(program, note.types[1], values[0]);
      [[fallthrough]];
    case NoteKind::option:
    case NoteKind::choice:
    case NoteKind::draw:
    case NoteKind::result:
      moment.after = text_of_value(program, note.types[1], values.back());
      break;
    case NoteKind::move:
      moment.from = std::bit_cast<Point>(values[0]);
      moment.to = std::bit_cast<Point>(values[1]);
      break;
    case NoteKind::episode_close:
      moment.passed = values[1] != 0;
      break;
    default:
      break;
  }
}

}  // namespace

Moment read_moment(const rules::Program& program, const rules::Note& note, const std::int64_t* values) {
  Moment moment{.kind = note.kind, .name = note.name, .quiet = note.quiet, .dice = note.dice, .at_most = note.at_most};
  if (note.types[0] != Type::game) {
    moment.owner = note.types[0] == Type::figure ? rules::Owner::figure : rules::Owner::side;
    moment.who = static_cast<int>(values[0]) - (note.types[0] == Type::side ? program.code->entities.side(0) : 0);
  }
  const std::size_t spoken = note.words.empty() ? 0 : note.words.size() - 1;
  const std::size_t first_spoken = note.types.size() - spoken;
  read_details(program, note, {values + 1, first_spoken - 1}, moment);
  for (std::size_t index = 0; index < note.words.size(); ++index) {
    moment.text += note.words[index];
    if (index < spoken)
      moment.text += text_of_value(program, note.types[first_spoken + index], values[first_spoken + index]);
  }
  return moment;
}

}  // namespace sandtable::sim
