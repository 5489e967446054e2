// Pools of dice, and a `let` that keeps its dice. These throw BadInput.
#pragma once

#include <vector>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

// A kind of die in a pool.
struct BoundDice {
  Ref count = nullptr, faces = nullptr;
  int named = -1;
};

struct KeptDice {
  Ref local = nullptr;
  std::vector<BoundDice> dice;
  bool has_numbers = true;
};

// Adds the book's named dice to the code.
void declare_dice(Context& context);

// A throw of any of the forms that bind_dice does not take, or a question about kept dice.
Ref bind_pool(Context& context, Scope& scope, const Syntax& syntax);
// Whether it is d(...) or pool(...), and the file has not given that name a meaning of its own.
bool names_a_pool(const Context& context, const Syntax& syntax);

// False, having done nothing, unless the `let` throws dice that its rule later asks about.
bool bind_kept_dice(Context& context, Scope& scope, const Syntax& let, Refs& steps);
Ref bind_kept_change(Context& context, Scope& scope, const Syntax& assignment);
// Refuses the name of kept dice as a number if they have none.
void check_kept_sum(const Binding& binding, const Syntax& name);

}  // namespace sandtable::rules
