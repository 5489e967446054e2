#include "rules/book/merge/clashes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

bool only_describes(std::string_view key) { return key == "about" || key == "basis"; }

bool is_same_entry(const Draft& old, const Json& patch) {
  const auto is_in_old = [&](const Json& member) {
    const Draft* other = old.find(member.key.value);
    return only_describes(member.key.value) || (other != nullptr && is_same_value(other->json, member));
  };
  const auto is_in_patch = [&](const Draft& member) {
    return only_describes(member.name()) || patch.find(member.name()) != nullptr;
  };
  return std::all_of(patch.items.begin(), patch.items.end(), is_in_old) &&
         std::all_of(old.members.begin(), old.members.end(), is_in_patch);
}

}  // namespace

void Clashes::both_set(const Draft& old, const Json& patch, std::size_t layer) {
  if (!is_stranger(old.layer, layer) || only_describes(old.name()) || !faults_.wants_warnings()) return;
  const std::string other = location(old.json.text.place);
  faults_.warn(patch.text.place, is_same_value(old.json, patch)
                                     ? fmt::format("two overlays set this, to the same value: here and at {}", other)
                                     : fmt::format("two overlays set this; the later one, here, overrides {}", other));
}

void Clashes::both_add(const Draft& old, const Json& patch, std::size_t layer) const {
  if (!is_stranger(old.layer, layer) || old.removal || patch.is(Json::Kind::null) || patch.from_sheet) return;
  if (is_same_entry(old, patch)) return;
  throw BadInput(patch.key_place(),
                 fmt::format("two overlays each add a different {} named {}: here and at {}; rename one to have both, "
                             "or let this overlay \"include\" the other to change it",
                             form_info(old.form).noun, in_quotes(old.name()), location(old.json.key_place())));
}

void Clashes::removed(const Draft& old, const Json& patch, std::size_t layer) {
  if (!faults_.wants_warnings()) return;
  if (old.removal) {
    if (!is_stranger(old.removal->layer, layer)) return;
    faults_.warn(patch.key_place(), "two overlays remove this: here and at " + location(old.removal->place));
  } else if (const Draft* other = strangers_work(old, layer)) {
    faults_.warn(patch.key_place(),
                 "the later overlay, here, removes what another sets at " + location(other->json.key_place()));
  }
}

void Clashes::set_after_removal(const Draft& old, const Json& patch) {
  if (!faults_.wants_warnings()) return;
  faults_.warn(patch.key_place(),
               "the later overlay, here, keeps what another removes at " + location(old.removal->place));
}

const Draft* Clashes::strangers_work(const Draft& draft, std::size_t layer) const {
  if (is_stranger(draft.layer, layer)) return &draft;
  for (const Draft& member : draft.members) {
    if (const Draft* found = strangers_work(member, layer)) return found;
  }
  return nullptr;
}

}  // namespace sandtable::rules
