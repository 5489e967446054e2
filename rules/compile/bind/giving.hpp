// Actions that `give` a value. It is handed over in a hidden word, which holds 0 at all other times so that `exact`
// finds equal games equal. These throw BadInput.
#pragma once

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

// What one procedure gives.
struct Gifts {
  Refs values;
  std::vector<const Syntax*> written;
  bool used_early = false;  // by the action itself, before its type was known
  Ref result = nullptr;     // a node of that type, once it is
};

// Whether the line is a `give`, and not the use of something that the file has so named.
bool is_give(const Context& context, const Scope& scope, const Syntax& line);
Ref bind_give(Context& context, Scope& scope, const Syntax& line);

bool gives_a_value(const Context& context, const Action& action);
// The action that the name stands for in a formula, or null.
const Action* find_giver(const Context& context, const Syntax& name);

// Takes the action; the node's value is what it gives, if anything.
Ref take_action(Context& context, const Action& action, Scope callee, const Syntax& use);
Ref bind_giver(Context& context, Scope& scope, const Syntax& name);

}  // namespace sandtable::rules
