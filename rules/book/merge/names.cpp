#include "rules/book/merge/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/book/merge/draft.hpp"
#include "rules/formula/formula.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

void check_formula_name(std::string_view name, const Place& place, std::string_view noun) {
  if (is_usable_name(name)) return;
  throw BadInput(place, fmt::format("{} cannot name {}: use letters, digits and _, with no digit first, and neither "
                                    "dice (d6) nor a word that formulas use (if, and, self)",
                                    in_quotes(name), noun));
}

std::vector<std::string> split_arguments(std::string_view list, const Place& place) {
  constexpr std::size_t most_arguments = 16;
  std::vector<std::string> arguments;
  if (trimmed(list).empty()) return arguments;
  for (std::size_t at = 0; at <= list.size();) {
    const std::size_t end = std::min(list.find(',', at), list.size());
    const std::string_view name = trimmed(list.substr(at, end - at));
    check_formula_name(name, place, "an argument");
    if (std::find(arguments.begin(), arguments.end(), name) != arguments.end()) {
      throw BadInput(place, fmt::format("the argument {} is listed twice", in_quotes(name)));
    }
    if (arguments.size() == most_arguments) {
      throw BadInput(place, fmt::format("there are more than the limit of {} arguments", most_arguments));
    }
    arguments.emplace_back(name);
    at = end + 1;
  }
  return arguments;
}

bool is_step_block(const Json& json) {
  return std::any_of(block_keys().begin(), block_keys().end(), [&](const auto& keys) { return json.find(keys[0]); });
}

// Where a key that was put in the wrong place belongs.
std::string home_of_key(std::string_view key, const FormInfo& form) {
  for (const FormKey& inner : form.keys) {
    if (inner.named || form_info(inner.form).find(key) == nullptr) continue;
    return fmt::format("; it belongs inside \"{}\"", inner.name);
  }
  const FormKey* top = form_info(Form::file).find(key);
  if (top != nullptr && top->form != Form::plain)
    return "; it belongs at the top of the file: is a } missing before it?";
  return "";
}

void correct_keys(Json& entry, const FormInfo& form, Faults& faults) {
  for (Json& member : entry.items) {
    if (form.find(member.key.value) != nullptr) continue;
    const std::vector<std::string> known = form.key_names();
    std::string advice = home_of_key(member.key.value, form);
    const std::string meant = advice.empty() ? closest(member.key.value, known) : "";
    if (meant.empty() && form.noun == form_info(Form::profile_set).noun)
      advice = R"(; a profile belongs inside "rows")";
    if (meant.empty() && form.noun == form_info(Form::deck).noun) advice = R"(; a card belongs inside "cards")";
    if (advice.empty()) advice = suggestion(member.key.value, known);
    if (advice.empty()) advice = fmt::format("; the keys are {}", fmt::join(known, ", "));
    faults.error(member.key_place(), fmt::format("unknown key {}{}", in_quotes(member.key.value), advice));
    member.key.value = entry.find(meant) == nullptr ? meant : "";
  }
  std::erase_if(entry.items, [](const Json& member) { return member.key.value.empty(); });
}

void refuse_rival_keys(const Json& entry, const FormInfo& form, Faults& faults) {
  for (const Json& member : entry.items) {
    if (member.is(Json::Kind::null)) continue;
    for (const std::string_view excluded : form.find(member.key.value)->excludes) {
      const Json* other = entry.find(excluded);
      if (other == nullptr || other > &member || other->is(Json::Kind::null)) continue;
      faults.error(member.key_place(),
                   fmt::format(R"(one {} cannot have both "{}" and "{}")", form.noun, excluded, member.key.value));
    }
  }
}

}  // namespace

std::optional<std::vector<std::string>> take_entry_name(Json& entry, Form form) {
  const FormInfo& info = form_info(form);
  std::string& name = entry.key.value;
  std::optional<std::vector<std::string>> arguments;
  if (const std::size_t open = name.find('('); info.takes_arguments && open != std::string::npos) {
    if (!name.ends_with(')')) throw BadInput(entry.key_place(), "the list of arguments must end with )");
    arguments = split_arguments(std::string_view(name).substr(open + 1, name.size() - open - 2), entry.key_place());
    name = std::string(trimmed(std::string_view(name).substr(0, open)));
  }
  if (name.empty()) throw BadInput(entry.key_place(), fmt::format("this {} has no name", info.noun));
  if (count_characters(name) > limits::name_length) {
    throw BadInput(entry.key_place(), fmt::format("this name is over the limit of {} characters", limits::name_length));
  }
  if (info.takes_arguments || form == Form::param || form == Form::die || form == Form::attribute ||
      form == Form::profile_set || form == Form::deck || form == Form::sight) {
    check_formula_name(name, entry.key_place(), fmt::format("this {}", info.noun));
  }
  return arguments;
}

Json long_form(Json entry, Form form, Faults& faults) {
  const FormInfo& info = form_info(form);
  if (!entry.is(Json::Kind::object) || (form == Form::action && is_step_block(entry))) {
    if (!info.short_for.empty()) return wrapped(std::move(entry), info.short_for);
    if (!info.example.empty())
      throw BadInput(entry.text.place, fmt::format("expected {{ }} here, as in {}", info.example));
    throw BadInput(entry.text.place, fmt::format("expected {{ }} here, holding this {}'s keys: {}", info.noun,
                                                 fmt::join(info.key_names(), ", ")));
  }
  if (info.takes_attributes) return entry;
  correct_keys(entry, info, faults);
  refuse_rival_keys(entry, info, faults);
  return entry;
}

Json items_as_keys(Json list) {
  if (!list.is(Json::Kind::list)) list = wrapped(std::move(list), "");
  for (Json& item : list.items) {
    if (!item.is(Json::Kind::string))
      throw BadInput(item.text.place, "expected a text in double quotes, or a list of them");
    item.key = item.text;
  }
  return list;
}

}  // namespace sandtable::rules
