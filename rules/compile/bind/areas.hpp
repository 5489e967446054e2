// Areas that are chosen in play, and groups of them. An area's value is its number in the ground's list, and the number
// after the last stands for no area. These throw BadInput.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

using AreaNumbers = std::vector<int>;
using AreaMaker = std::function<Ref(int area)>;

// areas.cpp
Ref no_area(Context& context);
AreaNumbers possible_areas(const Context& context, Ref area);
// Operations name their area in the code, so there is one for each area that it can be. No area is an error in play.
Ref with_area(Context& context, Ref area, const Syntax& written, const AreaMaker& make);

// The areas of the group that the syntax names, unless the file has given the name another meaning.
std::optional<AreaNumbers> named_areas(Context& context, Scope& scope, const Syntax& name);
// Whether the question holds of the area, or of any in the group, that the syntax names.
Ref ask_of_areas(Context& context, Scope& scope, const Syntax& written, const AreaMaker& question);
Ref bind_in_areas(Context& context, Scope& scope, const Syntax& syntax);
// "no_area". Null for any other name, but a group's is refused with the form to write.
Ref bind_area_name(Context& context, Scope& scope, const Syntax& name);
std::vector<std::string> area_group_names(const Context& context);
void check_area_group_names(Context& context);

// area_groups.cpp
Ref bind_area_function(Context& context, Scope& scope, const Syntax& call, const AreaNumbers& areas);
Ref bind_area_loop(Context& context, Scope& scope, const Step& step, const AreaNumbers& areas);

}  // namespace sandtable::rules
