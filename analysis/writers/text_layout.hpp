// Laying out text by the columns it takes on a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/writers/terminal.hpp"

namespace sandtable::analysis {

int width_of(std::string_view text);
std::string repeated(std::string_view text, int times);
std::string left_aligned(std::string_view text, int width);
std::string right_aligned(std::string_view text, int width);

// Users' text, made printable and cut short if it is wider.
std::string fitted(std::string_view text, int width);

// Users' text, made printable and broken at spaces, or within a word that is too long. At least one line.
std::vector<std::string> wrapped(std::string_view text, int width);

// Colour only repeats what the characters already say.
enum class Ink : std::uint8_t { plain, bold, dim, notice, blue, orange, green, pink, sky, red };

Ink series_ink(std::size_t series);
std::string inked(std::string_view text, Ink ink, const TerminalStyle& style);

// With its line end, and without trailing spaces.
std::string finished_line(std::string line);

// Wrapped lines with their ends; nothing for no text.
std::string paragraph(std::string_view text, const TerminalStyle& style, Ink ink = Ink::plain, int indent = 0);

}  // namespace sandtable::analysis
