// Numbers and odds that fall between a table's headings.
#pragma once

#include <string_view>
#include <vector>

#include "rules/compile/bind/bands.hpp"

namespace sandtable::rules {

// Where no band holds a number, the next one up takes it, which few printed tables mean. `what` is "column" or "row".
// Dice such as 10 * d6 + d6 skip numbers for good, so with `thrown` a gap that the key cannot reach is no fault.
void warn_of_gaps(Context& context, const BandList& bands, Ref key, std::string_view what, bool thrown);

// odds(attack, defence).
Ref bind_odds(Context& context, Scope& scope, const Syntax& call, Ref who);

// The index of the heading for those odds, or for a number to one. Null unless the headings are odds and the key is
// odds or a number: a key that is a label picks such headings by name.
Ref index_by_odds(Context& context, Ref key, const std::vector<Text>& headings, Rounding round, const Syntax& written);

}  // namespace sandtable::rules
