// A roster has a row for each figure, and columns for its name, its place and its attributes.
#include "rules/book/merge/sheets.hpp"
#include "rules/text/spelling.hpp"

namespace sandtable::rules {
namespace {

std::string roster_key(std::string_view heading) {
  std::string word = loosely_spelt(heading);
  return form_info(Form::figure).find(word) != nullptr ? word : std::string(heading);
}

}  // namespace

Json roster_patch(Sheet sheet, Faults& faults) {
  const EntrySheet kind{.noun = "roster",
                        .entry = "figure",
                        .section = "figures",
                        .example = "name, x, y",
                        .name_headings = {"name", "figure", "man", "unit"},
                        .key_of = roster_key};
  bring_names_first(sheet, kind);
  const Text& corner = sheet.rows[0][0];
  if (const std::string word = loosely_spelt(corner.value); word == "x" || word == "y") {
    throw BadInput(corner.place, "a roster needs a column of names, headed: name");
  }
  return entries_patch(std::move(sheet), kind, faults);
}

}  // namespace sandtable::rules
