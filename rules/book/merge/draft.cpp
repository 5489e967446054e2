#include "rules/book/merge/draft.hpp"

#include <algorithm>

#include "rules/book/band.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {

const Draft* Draft::find(std::string_view key) const {
  const auto found = std::find_if(members.begin(), members.end(),
                                  [&](const Draft& member) { return !member.removal && member.name() == key; });
  return found == members.end() ? nullptr : &*found;
}

Draft* Draft::find(std::string_view key) {
  const Draft* found = std::as_const(*this).find(key);
  return found == nullptr ? nullptr : &members[static_cast<std::size_t>(found - members.data())];
}

std::vector<std::string> Draft::member_names() const {
  std::vector<std::string> names;
  for (const Draft& member : members) {
    if (!member.removal) names.push_back(member.name());
  }
  return names;
}

MemberIndex::MemberIndex(const std::vector<Draft>& members, const Json& patch) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    add(members[i].json, i);
    if (patch.from_sheet) loose_.emplace(loose_row_name(members[i].name()), i);
  }
}

void MemberIndex::add(const Json& member, std::size_t index) {
  exact_.emplace(member.key.value, index);
  if (member.from_sheet) loose_from_sheets_.emplace(loose_row_name(member.key.value), index);
}

const std::size_t* MemberIndex::find(const Json& member) const {
  if (const auto found = exact_.find(member.key.value); found != exact_.end()) return &found->second;
  if (!member.from_sheet && loose_from_sheets_.empty()) return nullptr;
  const std::string loose = loose_row_name(member.key.value);
  if (const auto found = loose_from_sheets_.find(loose); found != loose_from_sheets_.end()) return &found->second;
  const auto found = loose_.find(loose);
  return member.from_sheet && found != loose_.end() ? &found->second : nullptr;
}

bool is_same_value(const Json& a, const Json& b) {
  if (a.is(Json::Kind::list) && a.items.size() == 1) return is_same_value(a.items[0], b);
  if (b.is(Json::Kind::list) && b.items.size() == 1) return is_same_value(a, b.items[0]);
  const auto plain = [loose = a.from_sheet || b.from_sheet](const std::string& text) {
    const std::optional<Band> band = text.empty() ? std::nullopt : parse_band(text);
    if (band && (!band->empty() || text == "-")) return band_text(*band);
    return loose ? case_folded(text) : text;
  };
  const auto same_item = [](const Json& x, const Json& y) { return x.key.value == y.key.value && is_same_value(x, y); };
  return plain(a.text.value) == plain(b.text.value) && std::ranges::equal(a.items, b.items, same_item);
}

Json wrapped(Json value, std::string_view key) {
  Json object{Json::Kind::object, {"", value.text.place}, std::move(value.key), {}, value.from_sheet};
  value.key = {std::string(key)};
  object.items.push_back(std::move(value));
  return object;
}

}  // namespace sandtable::rules
