// Labels with columns: reading "kind.quality", and going through "kind.weapons". These throw BadInput.
#pragma once

#include <functional>
#include <optional>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

// profiles.cpp
int blank_label(const Context& context);  // "none"
// The label, or labels, remembering the set that they came from, which may be null.
Ref profile_label(Context& context, int label, const ProfileSet* set);
const Labels* profile_labels(Context& context, Labels labels, const ProfileSet* set);

// Where the column that `syntax` names is found for all that the label can be. Nothing if it is no profile.
std::optional<StatSource> find_stat_source(Context& context, Ref label, const Syntax& syntax);
// What the label's profile has in that column. Cells that are all constant make one look-up.
Ref read_stat(Context& context, const Scope& scope, Ref label, const StatSource& source, const Syntax& syntax,
              Want want);
// values[i] where the label is the ith that it can be.
Ref look_up_by_label(Context& context, Ref label, const std::vector<int>& values, Type type = Type::number);

// In a cell's formula, the profile whose cell it is, if the name is another of its columns. Otherwise null.
Ref own_profile(Context& context, Scope& scope, const Syntax& name);
// The set that the name stands for, unless the file has given the name another meaning.
const ProfileSet* named_set(Context& context, Scope& scope, const Syntax& name);
// "unit.veterans", or one of own_profile's columns. Null if the name is neither.
Ref bind_profile_name(Context& context, Scope& scope, const Syntax& name, Want want);
// Refuses a name that is a set or a column, with the form to write.
void refuse_misused_profile_name(const Context& context, const Syntax& name);

// profile_lists.cpp
// Whether the syntax is a column of labels, or a whole set, and so not figures or sides.
bool names_a_list(Context& context, Scope& scope, const Syntax& syntax);
Ref bind_list_loop(Context& context, Scope& scope, const Step& step);
Ref bind_list_function(Context& context, Scope& scope, const Syntax& call);
// All that the list could hold, each with whether it does.
struct ListContents {
  Labels labels;
  Refs is_there;
  const ProfileSet* set = nullptr;
};
ListContents bind_list_contents(Context& context, Scope& scope, const Syntax& syntax, Refs& steps);
Ref bind_in_list(Context& context, Scope& scope, const Syntax& syntax);

}  // namespace sandtable::rules
