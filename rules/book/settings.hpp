// The NAMEs that --set and --vary take: parameters, tops of bands, sides' strengths, attributes, positions,
// the cells of profiles, armies' numbers, and what tables give.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

struct Knob {
  enum class Kind : std::uint8_t { param, band_top, strength, attribute, position, stat, army, result };
  Kind kind = Kind::param;
  std::string name;   // as --set takes it
  std::string value;  // today's, as written; empty if a side's figures differ
  std::string about;
  Basis basis = Basis::unmarked;
  std::optional<double> number;  // today's, if it is a plain number or a parameter
  std::optional<double> min, max;
  std::optional<std::array<int, 2>> plausible;
  std::string column;  // for a band_top: "TABLE" or "TABLE.COLUMN", shared by the edges that must stay in order
  std::vector<std::string> labels;  // of an attribute that is one of some labels, or yes or no

  [[nodiscard]] bool has_label(std::string_view text) const;
};

// Every knob, in the book's order; the edges of one column run from low to high. A last band has no knob.
std::vector<Knob> list_knobs(const Rulebook& book);

std::optional<Knob> look_up_knob(const Rulebook& book, std::string_view name);

// Throws BadInput, with the likely spelling, and the option if one is given.
Knob find_knob(const Rulebook& book, std::string_view name, const std::string& option = "");

struct Setting {
  std::string name, value;
  std::string option = "--set";  // named in errors
};

Setting parse_setting(std::string_view name_equals_value);

struct Adjusted {
  Rulebook book;                       // of no use if there is a crossing
  std::optional<Diagnostic> crossing;  // a band's top would be below that of the band before it, or outside the dice
};

// A copy of the book with all the settings made at once. Throws BadInput for a name or value that can never be set.
Adjusted adjust(const Rulebook& book, const std::vector<Setting>& settings);

// The same, but bands that cross are an error too.
Rulebook with_settings(const Rulebook& book, const std::vector<Setting>& settings);

// The text of an overlay that makes the same changes, after those of any overlays that it includes.
std::string overlay_text(const Rulebook& book, const std::vector<Setting>& settings, std::string_view about,
                         const std::vector<std::string>& includes = {});

}  // namespace sandtable::rules
