// What the fuzzers feed. Each target takes any bytes; BadInput is the only exception that it may meet, and it
// throws std::logic_error if a promise is broken. Those that need files make their own. Whatever compiles is also
// played in each way that must give the same result.
#pragma once

#include <string_view>

namespace sandtable::fuzz {

// As a scenario and as an overlay, through the compiler.
void rule_file(std::string_view bytes);

// As a new table, a changed table and a roster; and out again as an export.
void sheet(std::string_view bytes);

// Through every parser of the small language, and then through the compiler.
void formula(std::string_view bytes);

// As the choices of the generator of random games.
void game(std::string_view bytes);

// One NAME=VALUE on each line.
void settings(std::string_view bytes);

// The lines of a shard or a journal.
void shard(std::string_view bytes);

}  // namespace sandtable::fuzz
