#include "rules/book/result_knobs.hpp"

#include <algorithm>

#include "rules/book/read/values.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::rules {

void add_result_sites(const Rulebook& book, std::size_t table, std::vector<KnobSite>& sites) {
  const std::vector<Row>& rows = book.tables[table].rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].gives.size(); ++column)
      sites.push_back({KnobSite::Kind::result, table, row, column});
  }
}

std::string result_knob_name(const Table& table, std::size_t row, std::size_t column) {
  const std::string heading = table.rows[row].gives.size() > 1 ? table.columns[column].name.value + '.' : "";
  return table.name + '.' + heading + table.rows[row].name + ".gives";
}

Knob result_knob(const Rulebook& book, const KnobSite& site) {
  const Table& table = book.tables[site.owner];
  const Row& row = table.rows[site.member];
  const Formula& gives = row.gives[site.attribute];
  Knob knob{.kind = Knob::Kind::result,
            .value = gives.text().value,
            .about = "What " + row.name + " gives",
            .basis = row.basis == Basis::unmarked ? table.basis : row.basis};
  const std::string word = tree(gives).kind == Syntax::Kind::quoted ? tree(gives).word : knob.value;
  if (std::ranges::count(table.results, word) > 0) {
    knob.value = word;
    knob.labels = table.results;
  }
  return knob;
}

void set_result_knob(Rulebook& book, const KnobSite& site, const Text& value) {
  if (value.value == result_knob(book, site).value) return;
  Table& table = book.tables[site.owner];
  const bool is_label = std::ranges::count(table.results, value.value) > 0;
  table.rows[site.member].gives[site.attribute] =
      is_label ? label_formula(value.value, value.place) : formula_from(value);
}

}  // namespace sandtable::rules
