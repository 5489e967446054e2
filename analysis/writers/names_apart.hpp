// Keeping a report's own words apart from users' names, which may be anything.
#pragma once

#include <string>
#include <vector>

namespace sandtable::analysis {

// The report's own word, in brackets if a user has the same name: "(draw)" beside a side called draw.
std::string apart_from(std::string word, const std::vector<std::string>& names);

// The names, with " (2)", " (3)" and so on after any that has come before.
std::vector<std::string> numbered_apart(std::vector<std::string> names);

// What to tell someone whose table has two columns of one name, such as a label "low" beside an interval's low end.
std::vector<std::string> column_clash_warnings(const std::vector<std::string>& columns);

}  // namespace sandtable::analysis
