// Choices: tables that a player reads in place of dice. These throw BadInput.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::rules {

// choice_options.cpp
// The options that are open at one `choose`. An option's code is its place in ChoiceInfo::options, or its number.
class OpenOptions {
 public:
  using Visitor = std::function<Ref(Ref code, Ref value)>;

  // The work of finding them goes to `steps`.
  OpenOptions(Context& context, Scope& scope, const Choice& choice, Refs& steps);
  // A ban holds wherever it leaves something to take. `side` is the chooser's, from 0.
  void ban(const std::vector<BannedOption>& bans, Ref side, Refs& steps);

  [[nodiscard]] Ref any() const { return any_; }
  [[nodiscard]] Ref count() const;
  // If the same few options are always open: the first one's code. The others' follow it, and count() is a constant.
  [[nodiscard]] std::optional<int> first_if_fixed() const;
  [[nodiscard]] Ref each(const Visitor& visit) const;
  // The option's value, or what stands for none if nothing is open.
  [[nodiscard]] Ref result(Ref code) const;
  [[nodiscard]] Ref value_of(Ref code) const;
  // Of a formula that names an option: its code, which may be that of none, and whether that is open.
  [[nodiscard]] Ref code_of(Scope& scope, const Syntax& written, bool must_exist) const;
  [[nodiscard]] Ref has(Ref code) const;
  // The code itself if it is open; otherwise the nearest number, or the first option.
  [[nodiscard]] Ref settled(Ref code) const;
  [[nodiscard]] Ref at_random(Ref thrower, const std::string& stream) const;

  [[nodiscard]] ChoiceInfo::Among among() const { return among_; }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const ProfileSet* profiles() const { return set_; }
  [[nodiscard]] int most() const;

 private:
  void find_labels(Scope& scope, Refs& steps);
  void find_numbers(Scope& scope, Refs& steps);
  void find_among(Scope& scope, const Syntax& group, Refs& steps);
  void find_members(Scope& scope, const Syntax& group, Refs& steps);
  void list(Scope& scope, const Syntax& group, Ref value, Ref is_there, Refs& steps);
  [[nodiscard]] std::optional<int> banned_code(const Text& option) const;
  [[nodiscard]] Ref is_allowed(Ref code) const;
  [[nodiscard]] Ref each_offered(const Visitor& visit) const;
  [[nodiscard]] Ref first() const;
  [[nodiscard]] bool is_listed() const { return group_ == nullptr && from_ == nullptr; }

  Context* context_;
  Builder* build_;
  const Choice* choice_;
  ChoiceInfo::Among among_ = ChoiceInfo::Among::labels;
  Type type_ = Type::label;
  std::vector<std::string> names_;
  const ProfileSet* set_ = nullptr;
  Refs values_, open_;                 // if they are known before play
  Ref group_ = nullptr;                // or are figures or sides
  Ref from_ = nullptr, to_ = nullptr;  // or numbers
  Ref any_ = nullptr;
  std::vector<std::pair<int, Ref>> bans_;  // a code, and whether it is banned here
};

// What the formulas of one `choose` can name, beside what all formulas can.
struct ChoiceView {
  const Choice* choice = nullptr;
  const ChoiceSetting* setting = nullptr;
  Scope plain;
  std::size_t sights = 0;                // so many of Choice::sees
  const OpenOptions* options = nullptr;  // in a script
};

// choices.cpp
Ref bind_choice(Context& context, Scope& scope, const Syntax& syntax);
// For an attribute that cannot be "none": the same value, if it is a choice's, with that as an error in play.
Ref without_no_option(Context& context, Ref value, const Syntax& syntax);

// choice_scripts.cpp
Ref bind_choice_word(Context& context, Scope& scope, const Syntax& name, Want want);  // null if it is none
std::vector<std::string> choice_words(const ChoiceView& view);
// The code of the option that it takes. In a `lenient` script, a question about nobody is no error.
Ref bind_script(Context& context, const ChoiceView& view, const Formula& script, bool lenient);
bool asks_about_option(const Choice& choice, std::size_t sight);
Ref bind_sight(Context& context, const ChoiceView& view, std::size_t sight, Ref it);
// It counts nothing, and is 0, false, none or nobody where it asks about nobody.
Ref bind_seen(Context& context, Scope scope, const Syntax& formula);
Ref with_stand_in(Context& context, Ref member);

// choice_scope.cpp
// Adds the names of the place of `choose` that the choice's own formulas may use.
void lend_names(const Context& context, const Scope& site, Bindings& names);
// Those that can still matter after it.
Bindings names_in_use(const Scope& site, const Syntax& use, const Choice& choice);

// choice_menus.cpp
void lay_out_menus(Context& context, const Program& program);
int words_of_locals(const Context& context, const Bindings& locals);
// As a Decision holds it. `it` is null but for what is seen of an option.
Ref look_at(Context& context, const ChoiceView& view, const Seen& seen, Ref it);
// That word of Decision::table, at this `choose`; `beyond` if it has none. Null if it is part of a wider value.
Ref word_of_table(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals, int index,
                  int beyond);
// Looking uses no steps, so that it cannot bring a game to its step limit.
Ref without_spending(Builder& build, Refs steps);
Ref fill_menu(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals, Ref side,
              bool with_script);
// Says which phase it is, for Decision::table.
Ref mark_phase(Context& context, const Phase& phase);

// choice_tables.cpp
void lay_out_sure_picks(Context& context, const Policy& policy, WayToChoose& way);
// For each plan, steps that take the option if it is sure and open. Empty if no plan has any.
using TakeCode = std::function<Ref(Ref code)>;
Refs take_sure_picks(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals,
                     const TakeCode& take);

// choice_sights.cpp
void survey_sights(Context& context, const ChoiceView& view, ChoiceFacts& facts);
void describe_sights(const Context& context, const Program& program, const Choice& choice, ChoiceFacts& facts);
// The words of memory that are the table, and their names, which then go on to any positions.
void list_table(const Context& context, const Program& program, const ChoiceSurvey& survey, MenuTable& menus,
                std::vector<std::string>& names);

// drawn_up_sights.cpp
void draw_up_sights(const Context& context, const Program& program, const Choice& choice, ChoiceFacts& facts);
bool figures_move(const Rulebook& book);

// choice_settings.cpp
void prepare_choices(Context& context, Program& program, const std::vector<bool>& open_sides);
void plan_choice_counts(Context& context);
Ref draw_plans(Context& context);
void finish_choices(Context& context, Program& program);

}  // namespace sandtable::rules
