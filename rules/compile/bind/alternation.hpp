// Sides that take turns, a figure each, and what is known of who went first. These throw BadInput.
#pragma once

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

bool is_alternating(const Syntax& order);
// Whether the sides take turns anywhere in the rules.
bool sides_alternate(const Rulebook& book);

// As for_each_member, for an order that alternates.
Ref alternate_over(Context& context, Scope& scope, Ref group, const MemberMaker& body, const Syntax& order,
                   const MemberAsker& ask);

// The side that went first when the sides first took turns; no_side until that is known.
Ref first_side(Context& context);
// Where no rule says who starts, the lot is drawn before the set-up, so that all the rules can ask about it.
Ref draw_first_side_early(Context& context);
// "first_side" or "went_first"; null for any other name.
Ref bind_first_side_name(Context& context, const Syntax& name, Ref who);

}  // namespace sandtable::rules
