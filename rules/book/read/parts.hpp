// The readers that turn a merged Draft into a Rulebook, one for each part of the file.
#pragma once

#include <vector>

#include "rules/book/read/fields.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

Steps read_steps(const Json& json, Faults& faults);
std::vector<Modifier> read_modifiers(const Fields& owner);
void read_choice(const Fields& fields, Choice& choice);

// The rows' bands, if the table has any, checked for gaps and overlaps. `rows` are those of `table`.
void read_bands(const Fields& fields, const std::vector<Fields>& rows, Table& table);
void settle_column_bands(Table& table, Faults& faults);

// Throws BadInput.
void check_cell_count(const Json& cells, const Table& table);

// The "army" and "deploy" of one side.
void read_armies(const Fields& fields, Side& side, const Rulebook& book);

// These fill in the book in this order; each may look at what those before it have read.
void read_dice(const Fields& file, Rulebook& book);
void read_tables(const Fields& file, Rulebook& book);
void read_profile_names(const Fields& file, Rulebook& book);
void read_rules(const Fields& file, Rulebook& book);
void read_stats(const Fields& file, Rulebook& book);
void read_measures(const Fields& file, Rulebook& book);
void read_ground(const Fields& file, Rulebook& book);
void read_sides(const Fields& file, Rulebook& book);
void read_strategies(const Fields& file, Rulebook& book);

// Each is a member of "strategies", and takes the place of any that its side had.
void lay_strategies(const std::vector<const Json*>& sides, Rulebook& book, Faults& faults);

}  // namespace sandtable::rules
