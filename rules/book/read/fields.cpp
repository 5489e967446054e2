#include "rules/book/read/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// An entry that says "before" or "after" hangs from the one that it names, and goes wherever that one goes.
class EntryArranger {
 public:
  explicit EntryArranger(const std::vector<Fields>& entries)
      : entries_(entries), before_(entries.size()), after_(entries.size()), placed_(entries.size()) {
    for (std::size_t i = 0; i < entries.size(); ++i) by_name_.emplace(entries[i].draft().name(), i);
  }

  std::vector<Fields> arrange(const Draft& section) {
    std::vector<std::size_t> unmoved;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const bool goes_before = entries_[i].has("before");
      const auto anchor =
          entries_[i].get(goes_before ? "before" : "after", [&](const Json& name) { return find(name, section); });
      (anchor ? (goes_before ? before_ : after_)[*anchor] : unmoved).push_back(i);
    }
    for (const std::size_t i : unmoved) place(i);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (placed_[i]) continue;
      entries_[i].faults().error(entries_[i].place(), R"("before" and "after" go round in a circle from here)");
      arranged_.push_back(entries_[i]);
    }
    return std::move(arranged_);
  }

 private:
  [[nodiscard]] std::size_t find(const Json& json, const Draft& section) const {
    const std::string name = text_of(json).value;
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    throw BadInput(json.text.place, fmt::format("there is no {} {}{}", form_info(section.form).noun, in_quotes(name),
                                                suggestion(name, section.member_names())));
  }

  void place(std::size_t i) {
    placed_[i] = true;
    for (const std::size_t other : before_[i]) place(other);
    arranged_.push_back(entries_[i]);
    for (const std::size_t other : after_[i]) place(other);
  }

  const std::vector<Fields>& entries_;
  std::unordered_map<std::string_view, std::size_t> by_name_;
  std::vector<std::vector<std::size_t>> before_, after_;
  std::vector<bool> placed_;
  std::vector<Fields> arranged_;
};

}  // namespace

const Json* Fields::json(std::string_view key) const {
  const Draft* member = draft_->find(key);
  return member == nullptr ? nullptr : &member->json;
}

Formula Fields::formula(std::string_view key) const { return get(key, formula_of).value_or(Formula()); }

Formula Fields::phrase(std::string_view key, Formula (*parse)(Text)) const {
  return get(key, [&](const Json& value) { return parse(text_of(value)); }).value_or(Formula());
}

std::string Fields::text(std::string_view key, std::string fallback) const {
  return get(key, text_of).value_or(Text{std::move(fallback)}).value;
}

bool Fields::flag(std::string_view key, bool fallback) const { return get(key, truth_of).value_or(fallback); }

Owner Fields::owner(std::string_view key) const {
  const auto read = [](const Json& value) { return static_cast<Owner>(choice_of(value, {"figure", "side", "game"})); };
  return get(key, read).value_or(Owner::figure);
}

Steps Fields::steps(std::string_view key) const {
  const Json* found = json(key);
  return found == nullptr ? Steps() : read_steps(*found, *faults_);
}

std::vector<Text> Fields::joined(std::string_view key) const {
  std::vector<Text> texts;
  for (const Fields& item : entries(key)) texts.push_back(item.draft().json.text);
  return texts;
}

std::vector<std::string> Fields::words(std::string_view key) const {
  const Draft* list = draft_->find(key);
  return list == nullptr ? std::vector<std::string>() : list->member_names();
}

std::optional<Fields> Fields::record(std::string_view key) const {
  const Draft* member = draft_->find(key);
  return member == nullptr ? std::nullopt : std::optional(Fields(*member, *faults_));
}

std::vector<Fields> Fields::entries(std::string_view key) const {
  std::vector<Fields> all;
  const Draft* section = draft_->find(key);
  if (section == nullptr) return all;
  for (const Draft& member : section->members) all.emplace_back(member, *faults_, section);
  return form_info(section->form).find("before") == nullptr ? all : EntryArranger(all).arrange(*section);
}

Basis Fields::basis() const {
  const auto read = [](const Json& value) {
    return static_cast<Basis>(1 + choice_of(value, {"stated", "inferred", "assumed"}));
  };
  const Basis written = get("basis", read).value_or(Basis::unmarked);
  return draft_->changed ? after_change(written) : written;
}

void Fields::introduce(Entry& entry) const {
  entry.name = draft_->name();
  entry.place = place();
  entry.about = text("about");
  entry.basis = basis();
  entry.from_overlay = draft_->from_overlay;
}

void Fields::introduce(Rule& rule) const {
  introduce(static_cast<Entry&>(rule));
  rule.arguments = draft_->arguments;
}

void Fields::needs(std::initializer_list<std::initializer_list<std::string_view>> groups) const {
  for (const auto& keys : groups) {
    if (std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return has(key); })) continue;
    return refuse_as_incomplete(fmt::format("\"{}\"", fmt::join(keys, "\" or \"")));
  }
}

void Fields::refuse_as_incomplete(std::string_view lack) const {
  const std::string_view noun = form_info(draft_->form).noun;
  const std::vector<std::string> earlier = earlier_names();
  if (earlier.empty()) return faults_->error(place(), fmt::format("this {} needs {}", noun, lack));
  faults_->error(place(), fmt::format("there is no {} {} to change, and a new one needs {}{}", noun,
                                      in_quotes(draft_->name()), lack, suggestion(draft_->name(), earlier)));
}

std::vector<std::string> Fields::earlier_names() const {
  std::vector<std::string> names;
  if (section_ == nullptr) return names;
  for (const Draft& other : section_->members) {
    const bool under_json = other.json.from_sheet && !draft_->json.from_sheet && other.layer == draft_->layer;
    if (other.layer < draft_->layer || under_json) names.push_back(other.name());
  }
  return names;
}

}  // namespace sandtable::rules
