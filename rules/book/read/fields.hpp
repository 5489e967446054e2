// The keys of one merged entry, read with every fault kept. A key that is absent or faulty reads as nothing.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/merge/draft.hpp"
#include "rules/book/rulebook.hpp"
#include "rules/text/faults.hpp"

namespace sandtable::rules {

class Fields {
 public:
  Fields(const Draft& draft, Faults& faults, const Draft* section = nullptr)
      : draft_(&draft), section_(section), faults_(&faults) {}

  [[nodiscard]] const Draft& draft() const { return *draft_; }
  [[nodiscard]] Faults& faults() const { return *faults_; }
  [[nodiscard]] Place place() const { return draft_->json.key_place(); }
  [[nodiscard]] const Json* json(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return draft_->find(key) != nullptr; }

  template <class Convert>
  [[nodiscard]] auto get(std::string_view key, const Convert& convert) const {
    std::optional<decltype(convert(draft_->json))> value;
    if (const Json* found = json(key)) faults_->attempt([&] { value = convert(*found); });
    return value;
  }

  [[nodiscard]] Formula formula(std::string_view key) const;
  [[nodiscard]] Formula phrase(std::string_view key, Formula (*parse)(Text)) const;
  [[nodiscard]] std::string text(std::string_view key, std::string fallback = "") const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
  [[nodiscard]] Owner owner(std::string_view key) const;
  [[nodiscard]] Basis basis() const;
  [[nodiscard]] Steps steps(std::string_view key) const;
  [[nodiscard]] std::vector<Text> joined(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> words(std::string_view key) const;
  [[nodiscard]] std::optional<Fields> record(std::string_view key) const;

  // The entries of a section, after any "before" and "after" have moved them.
  [[nodiscard]] std::vector<Fields> entries(std::string_view key) const;

  // Each entry with its name, about and basis, and whatever else `read(fields, entry)` gives it.
  template <class Kind, class Read>
  [[nodiscard]] std::vector<Kind> each(std::string_view key, const Read& read) const {
    std::vector<Kind> all;
    for (const Fields& fields : entries(key)) {
      fields.introduce(all.emplace_back());
      read(fields, all.back());
    }
    return all;
  }

  void introduce(Entry& entry) const;
  void introduce(Rule& rule) const;

  // Reports the first group of which the entry has no key.
  void needs(std::initializer_list<std::initializer_list<std::string_view>> groups) const;

  // Reports what the entry lacks. If a later file added it, that file more likely meant to change another.
  void refuse_as_incomplete(std::string_view lack) const;

  // The entries that were there before the file that added this one.
  [[nodiscard]] std::vector<std::string> earlier_names() const;

 private:
  const Draft* draft_;
  const Draft* section_;
  Faults* faults_;
};

}  // namespace sandtable::rules
