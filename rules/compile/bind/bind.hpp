// Binding: from syntax to the intermediate form, resolving names and checking types. The functions call each
// other freely, and throw BadInput. Each group of them is in the file that its heading names.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

// Settles what a bare word means where it could be a label.
enum class Want : std::uint8_t { anything, condition, label, compared_label };

// types.cpp
[[noreturn]] void refuse(const Syntax& syntax, std::string message);
std::string_view type_name(Type type);
Ref converted(Context& context, Ref value, Type type, const Syntax& syntax);
// Gives the results one type, as for the branches of a conditional.
void unify(Context& context, Refs& results, const std::vector<const Syntax*>& written);
Ref somebody(Context& context, Ref member, const Syntax& syntax);
Ref side_of(Context& context, Ref member);
Ref the_game(Context& context);
Ref nobody(Context& context, Type type = Type::figure);

// formulas.cpp
Ref bind(Context& context, Scope& scope, const Syntax& syntax, Want want = Want::anything);
Ref bind_as(Context& context, Scope& scope, const Syntax& syntax, Type type);
Ref bind_condition(Context& context, Scope& scope, const Formula& condition);  // true if there is none
Ref bind_constant(Context& context, Scope& scope, const Syntax& syntax, Want want = Want::anything);
Ref modified(Context& context, Scope& scope, Ref value, const std::vector<Modifier>& modifiers);

// comparisons.cpp
Ref bind_is(Context& context, Scope& scope, Ref left, const Syntax& right);
Ref bind_in(Context& context, Scope& scope, const Syntax& syntax);

// references.cpp
Ref bind_name(Context& context, Scope& scope, const Syntax& syntax, Want want);
// Whose name, test or table the syntax is. Never nobody.
Ref bind_who(Context& context, Scope& scope, const Syntax& syntax, Refs& steps);
Ref bind_property(Context& context, Scope& scope, Ref member, const Syntax& word);  // null if it is none
Bindings bind_arguments(Context& context, Scope& scope, const Syntax& call, const Rule& rule, Refs& steps);
void check_arguments(const Syntax& call, std::size_t least, std::size_t most, std::string_view example);

// Guards against a value, test or table that uses itself.
class Unfolding {
 public:
  Unfolding(Context& context, const Entry& entry, const Syntax& use);
  Unfolding(const Unfolding&) = delete;
  Unfolding& operator=(const Unfolding&) = delete;
  ~Unfolding() { context_->unfolding.pop_back(); }

 private:
  Context* context_;
};

// attributes.cpp
Ref owner_index(Context& context, const Slot& slot, Ref member, const Syntax& syntax);
Ref read_attribute(Context& context, const Attribute& attribute, Ref member, const Syntax& syntax);
Ref read_indexed(Context& context, Scope& scope, const Syntax& syntax);
Ref fit_attribute(Context& context, const Attribute& attribute, Ref value, const Syntax& syntax);
Ref bind_attribute_change(Context& context, Scope& scope, const Syntax& assignment);

// builtins.cpp
Ref bind_builtin(Context& context, Scope& scope, const Syntax& syntax, Ref who);  // null if it is none

// places.cpp
Ref bind_measurement(Context& context, Scope& scope, const Syntax& call, Ref who, const Instruction& instruction,
                     Type type);
Ref bind_line_crosses(Context& context, Scope& scope, const Syntax& call, Ref who);
Ref bind_point(Context& context, Scope& scope, const Syntax& call, Ref who);
Ref bind_home(Context& context, Scope& scope, const Syntax& syntax, Ref who);
Ref bind_position(Context& context, Scope& scope, const Syntax& syntax, Ref who);
Ref as_place(Context& context, Ref value, Ref seen_from, const Syntax& syntax);
Ref bind_move(Context& context, Scope& scope, const Syntax& syntax);
Ref bind_placing(Context& context, Scope& scope, const Syntax& assignment);

// groups.cpp
Ref base_group(Context& context, BaseGroup kind, Ref viewer, Refs& steps);
Ref bind_group(Context& context, Scope& scope, const Syntax& group, Refs& steps);              // a new local
Ref one_member(Context& context, const Scope& scope, Ref group, bool at_random, Refs& steps);  // or nobody
using MemberMaker = std::function<Ref(Ref member)>;
using MemberAsker = std::function<Ref(Ref member, const Syntax& formula, Type type)>;
// Empties the group, in the order given; `ask` binds the order's formulas.
Ref for_each_member(Context& context, Scope& scope, Ref group, const MemberMaker& body, const Formula& order = {},
                    const MemberAsker& ask = {});
// A condition that moves the group's next member into `member`, if any is left.
Ref take_in_order(Context& context, Scope& scope, Ref group, Ref member, const Syntax& order, const MemberAsker& ask,
                  Refs& steps);
Ref copy_of_group(Context& context, Ref group, Refs& steps);
Ref with_name(Scope& scope, std::string_view name, Ref value, const std::function<Ref()>& work);

// group_scans.cpp
// Adds the scans to `steps`, and returns what is left to ask of each candidate.
Ref scan_for(Context& context, Ref group, Ref candidate, Ref condition, Refs& steps);

// group_functions.cpp
Ref bind_group_function(Context& context, Scope& scope, const Syntax& call);

// throws.cpp
Ref bind_dice(Context& context, Scope& scope, const Syntax& syntax);
Ref bind_throw(Context& context, Scope& scope, const Formula& dice);
Ref take_test(Context& context, const Test& test, Scope scope);
Ref bind_test(Context& context, Scope& scope, const Syntax& syntax);

// tables.cpp
enum class TableAnswer : std::uint8_t { none, result, row };
Ref consult_table(Context& context, const Table& table, const std::string& event, Scope scope, TableAnswer answer);
Ref bind_table(Context& context, Scope& scope, const Syntax& syntax, TableAnswer answer);

// steps.cpp
Ref bind_steps(Context& context, Scope& scope, const Steps& steps);

// procedures.cpp
Ref call_steps(Context& context, const Steps& steps, const Scope& callee, const Syntax* origin = nullptr);
void bind_pending(Context& context);
Ref raise(Context& context, Scope& scope, const std::string& event, Listener::Stage stage);
Ref raise(Context& context, Scope& scope, const std::string& event);
void listen_for_triggers(Context& context);

// episodes.cpp
void plan_episodes(Context& context);
Slot episode_word(Context& context, const Episode& episode);
Ref bind_episode(Context& context, Scope& scope, const Step& step);
Ref close_open_episodes(Context& context);

// notes.cpp
// Nothing, unless the program narrates. `say` is checked either way.
Ref note(Context& context, Scope& scope, Note description, Refs values = {}, const Syntax* say = nullptr);
const Syntax* narration_of(const Formula& say);

}  // namespace sandtable::rules
