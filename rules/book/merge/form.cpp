#include "rules/book/merge/form.hpp"

#include <algorithm>
#include <map>

namespace sandtable::rules {
namespace {

using FormKeys = std::vector<FormKey>;

FormKey section_key(std::string_view name, Form form) { return {name, form, true}; }

FormKey joined_key(std::string_view name) { return {name, Form::joined}; }

// The keys, and one of each group of alternatives, and those that every named entry has.
FormKeys entry_keys(FormKeys keys, const std::vector<std::vector<std::string_view>>& alternatives = {}) {
  for (const std::vector<std::string_view>& group : alternatives) {
    for (const std::string_view name : group) {
      keys.push_back({.name = name, .excludes = group});
      std::erase(keys.back().excludes, name);
    }
  }
  keys.push_back({"about"});
  keys.push_back({"basis"});
  return keys;
}

FormKeys file_keys() {
  return {{"format"},
          {"$schema"},
          {"title"},
          {"about"},
          joined_key("credit"),
          {"include"},
          joined_key("rivals"),
          section_key("params", Form::param),
          section_key("profiles", Form::profile_set),
          section_key("decks", Form::deck),
          section_key("dice", Form::die),
          section_key("attributes", Form::attribute),
          section_key("values", Form::value),
          section_key("tests", Form::test),
          section_key("tables", Form::table),
          section_key("choices", Form::choice),
          section_key("actions", Form::action),
          section_key("triggers", Form::trigger),
          {"turn", Form::turn},
          {"victory", Form::victory},
          section_key("episodes", Form::episode),
          section_key("measures", Form::measure),
          joined_key("headline"),
          {"ground", Form::ground},
          section_key("sides", Form::side),
          section_key("strategies", Form::plain),
          joined_key("bans")};
}

void add_rule_forms(std::map<Form, FormInfo>& forms) {
  const FormKey modifiers = section_key("modifiers", Form::modifier);
  forms[Form::param] = {"parameter", entry_keys({{"value"}, {"min"}, {"max"}, {"plausible"}}), "value"};
  forms[Form::profile_set] = {"set of profiles", entry_keys({section_key("rows", Form::profile), {"file"}})};
  forms[Form::profile] = {
      .noun = "profile", .keys = entry_keys({}), .example = R"("carbine": {"reach": 18, "damage": "d3"})"};
  forms[Form::deck] = {"deck", entry_keys({section_key("cards", Form::card), {"file"}})};
  forms[Form::card] = {"card", entry_keys({{"copies"}}), "copies"};
  forms[Form::die] = {"die", entry_keys({{"faces"}}), "faces"};
  forms[Form::attribute] = {"attribute",
                            entry_keys({{"start"},
                                        {"of"},
                                        joined_key("one_of"),
                                        joined_key("gone"),
                                        {"min"},
                                        {"max"},
                                        {"track"},
                                        {"quiet"},
                                        {"holds"}}),
                            "start"};
  forms[Form::value] = {"value", entry_keys({{"is"}, modifiers}), "is"};
  forms[Form::modifier] = {"modifier",
                           entry_keys({{"if"}}, {{"becomes", "add", "times", "floor", "cap", "or", "and"}})};
  forms[Form::test] = {"test", entry_keys({{"throw"}, modifiers, {"say"}, {"passed"}, {"failed"}, {"quiet"}},
                                          {{"at_most", "at_least"}})};
  forms[Form::table] = {"table", entry_keys({{"throw"},
                                             {"on"},
                                             {"by"},
                                             {"columns"},
                                             {"round"},
                                             section_key("rows", Form::row),
                                             {"file"},
                                             joined_key("results"),
                                             modifiers,
                                             {"say"},
                                             {"quiet"}})};
  forms[Form::row] = {"row", entry_keys({{"if"}, {"gives"}, {"do"}}, {{"band", "up_to"}, {"before", "after"}})};
  forms[Form::action] = {"action", entry_keys({{"steps"}}), "steps"};
  forms[Form::trigger] = {"trigger", entry_keys({{"on"}, {"who"}, {"if"}, {"do"}}, {{"before", "after"}})};
}

void add_choice_forms(std::map<Form, FormInfo>& forms) {
  forms[Form::choice] = {"choice", entry_keys({{"options", Form::option, true, {"among", "from", "to"}},
                                               {.name = "among", .excludes = {"options", "from", "to"}},
                                               {.name = "from", .excludes = {"options", "among"}},
                                               {.name = "to", .excludes = {"options", "among"}},
                                               section_key("sees", Form::sight),
                                               {"script"},
                                               {"by"},
                                               {"quiet"}})};
  forms[Form::option] = {.noun = "option",
                         .keys = entry_keys({{"if"}, {"do"}}, {{"before", "after"}}),
                         .example = R"("wait": {} or "fire": {"if": "ammo > 0", "do": "shoot"})"};
  forms[Form::sight] = {"thing seen", entry_keys({{"is"}}), "is"};
}

void add_game_forms(std::map<Form, FormInfo>& forms) {
  forms[Form::turn] = {
      "turn",
      {{"name"}, {"limit"}, {"step_limit"}, section_key("set_up", Form::phase), section_key("phases", Form::phase)}};
  forms[Form::phase] = {"phase", entry_keys({{"each"}, {"order"}, {"do"}}, {{"before", "after"}})};
  forms[Form::victory] = {"victory", entry_keys({{"wins"}, {"loses"}, {"score"}})};
  forms[Form::episode] = {"episode", entry_keys({{"needs"}, section_key("labels", Form::episode_label)})};
  forms[Form::episode_label] = {
      "label", entry_keys({{"first", Form::plain, true, {"last"}}, {"last", Form::plain, true, {"first"}}})};
  forms[Form::measure] = {"measure", entry_keys({{"title"},
                                                 {"count"},
                                                 {"if"},
                                                 {"add"},
                                                 {"per"},
                                                 {"per_add"},
                                                 {"share_by"},
                                                 joined_key("by"),
                                                 {"distribution"},
                                                 {"percent"}})};
}

void add_scenario_forms(std::map<Form, FormInfo>& forms) {
  forms[Form::ground] = {"ground", entry_keys({{"size"},
                                               section_key("areas", Form::area),
                                               section_key("water", Form::rectangle),
                                               section_key("crossings", Form::rectangle)})};
  forms[Form::area] = {"area", entry_keys({{.name = "x", .excludes = {"centre", "radius"}},
                                           {.name = "y", .excludes = {"centre", "radius"}},
                                           {.name = "centre", .excludes = {"x", "y"}},
                                           {.name = "radius", .excludes = {"x", "y"}},
                                           joined_key("group")})};
  forms[Form::rectangle] = {"rectangle", entry_keys({{"x"}, {"y"}})};
  forms[Form::side] = {"side", entry_keys({{"home"},
                                           {"count"},
                                           section_key("figures", Form::figure),
                                           {.name = "army", .form = Form::army, .named = true, .yields = true},
                                           {.name = "deploy", .yields = true}})};
  forms[Form::army] = {.noun = "army", .example = R"("army": {"kind": {"veterans": 2, "walker": 1}})"};
  forms[Form::figure] = {"figure", entry_keys({{"x"}, {"y"}, {"copies"}, {"spacing"}})};
}

std::map<Form, FormInfo> all_forms() {
  std::map<Form, FormInfo> forms = {
      {Form::plain, {"entry"}}, {Form::joined, {"entry"}}, {Form::file, {"rule file", file_keys()}}};
  add_rule_forms(forms);
  add_choice_forms(forms);
  add_game_forms(forms);
  add_scenario_forms(forms);
  for (const Form form : {Form::value, Form::test, Form::table, Form::choice, Form::action})
    forms[form].takes_arguments = true;
  for (const Form form : {Form::side, Form::figure, Form::profile, Form::card, Form::army})
    forms[form].takes_attributes = true;
  for (const Form form : {Form::modifier, Form::row, Form::option, Form::trigger, Form::phase})
    forms[form].must_not_clash = true;
  return forms;
}

}  // namespace

const FormKey* FormInfo::find(std::string_view key) const {
  const auto found = std::find_if(keys.begin(), keys.end(), [&](const FormKey& known) { return known.name == key; });
  return found == keys.end() ? nullptr : &*found;
}

std::vector<std::string> FormInfo::key_names() const {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const FormKey& key : keys) names.emplace_back(key.name);
  return names;
}

const FormInfo& form_info(Form form) {
  static const std::map<Form, FormInfo> forms = all_forms();
  return forms.at(form);
}

const std::vector<std::vector<std::string>>& block_keys() {
  static const std::vector<std::vector<std::string>> blocks = {
      {"if", "then", "else"}, {"repeat", "do"}, {"while", "do"}, {"for_each", "do", "order"}, {"episode", "do"}};
  return blocks;
}

}  // namespace sandtable::rules
