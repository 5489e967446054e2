// Lists as people type and read them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {

// The items of a list, trimmed. A separator within round brackets belongs to its item.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator);

// A list is split at commas, but a name may hold some. This joins a piece that is not an item by itself to those
// before it, if together they are one.
std::vector<std::string> rejoin_at_commas(const std::vector<std::string>& pieces,
                                          const std::function<bool(const std::string&)>& is_item);

// "a", "a and b", "a, b and c".
std::string listed_with_and(const std::vector<std::string>& items);

}  // namespace sandtable::rules
