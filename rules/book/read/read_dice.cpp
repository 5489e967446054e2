// Dice with faces of their own.
#include <fmt/format.h>

#include <cstdlib>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t most_symbols_on_a_face = 20;

void add_to_face(const Json& mark, DieFace& face) {
  if (!mark.is(Json::Kind::string) && !mark.is(Json::Kind::number)) {
    throw BadInput(mark.text.place, R"(a face is a number, a symbol such as "flag", or a list such as ["hit", "hit"])");
  }
  const std::string word(trimmed(mark.text.value));
  if (word.empty()) return;
  if (mark.is(Json::Kind::string) && !parse_number(word)) {
    if (word.find_first_of("+,") != std::string::npos)
      throw BadInput(mark.text.place, R"(write the symbols of one face as a list, as in ["hit", "hit"])");
    if (face.symbols.size() == most_symbols_on_a_face)
      throw BadInput(mark.text.place, fmt::format("a face has at most {} symbols", most_symbols_on_a_face));
    return face.symbols.push_back(word);
  }
  if (face.number) throw BadInput(mark.text.place, "a face has only one number");
  face.number = whole_of(mark);
  if (std::abs(*face.number) > most_faces)
    throw BadInput(mark.text.place, fmt::format("the number on a face is at most {} either way", most_faces));
}

std::vector<DieFace> faces_of(const Json& list) {
  if (!list.is(Json::Kind::list) || list.items.empty()) {
    throw BadInput(list.text.place,
                   R"(a die is a list of its faces, as in [2, 3, 3, 4, 4, 5] or ["hit", "hit", "flag", "blank"])");
  }
  if (list.items.size() > most_faces)
    throw BadInput(list.text.place, fmt::format("a die has 1 to {} faces", most_faces));
  std::vector<DieFace> faces;
  for (const Json& written : list.items) {
    DieFace& face = faces.emplace_back();
    if (!written.is(Json::Kind::list)) add_to_face(written, face);
    for (const Json& mark : written.items) add_to_face(mark, face);
  }
  return faces;
}

}  // namespace

void read_dice(const Fields& file, Rulebook& book) {
  book.dice = file.each<Die>("dice", [](const Fields& fields, Die& die) {
    fields.needs({{"faces"}});
    die.faces = fields.get("faces", faces_of).value_or(std::vector<DieFace>());
  });
}

}  // namespace sandtable::rules
