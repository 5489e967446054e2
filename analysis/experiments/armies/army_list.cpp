#include "analysis/experiments/armies/army_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <set>

#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/compile/prices.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

[[noreturn]] void refuse_lack_of_armies(const rules::Rulebook& book, const std::string& attribute,
                                        const std::vector<std::string>& armed) {
  const std::string found =
      armed.empty() ? "none has" : rules::listed_with_and(armed) + (armed.size() == 1 ? " has" : " have");
  if (armed.size() > 2) {
    throw rules::BadInput(
        fmt::format(R"(this needs just two sides with an "army", and {} one; give the others "figures")", found));
  }
  const bool is_declared = std::ranges::count(book.attributes, attribute, &rules::Attribute::name) > 0;
  throw rules::BadInput(fmt::format(
      R"(this needs two sides with an "army", and {}{} one; write "army": {{"{}": {{}}}} in each side{})",
      armed.empty() ? "" : "only ", found, attribute,
      is_declared
          ? ""
          : R"(, with the attribute "kind": {"one_of": "unit"} and "profiles": {"unit": {"file": "units.csv"}})"));
}

std::string attribute_of_armies(const rules::Rulebook& book, const std::optional<std::string>& among) {
  std::vector<std::string> in_armies;
  for (const rules::Side& side : book.sides) {
    for (const rules::Army& army : side.armies) {
      if (std::ranges::count(in_armies, army.attribute.value) == 0) in_armies.push_back(army.attribute.value);
    }
  }
  std::vector<std::string> fitting = in_armies;
  for (const rules::Attribute& attribute : book.attributes) {
    if (in_armies.empty() && !attribute.profiles.empty()) fitting.push_back(attribute.name);
  }
  if (fitting.empty()) refuse_lack_of_armies(book, "kind", {});
  if (!among && in_armies.size() > 1) {
    throw rules::BadInput(fmt::format("the armies go by {}; choose one, as in --among {}",
                                      rules::listed_with_and(in_armies), in_armies.front()));
  }
  if (!among) return fitting.front();
  if (const std::string* found = rules::find_label(fitting, *among)) return *found;
  throw rules::BadInput(fmt::format("--among: no army goes by the attribute {}{}", rules::in_quotes(*among),
                                    rules::suggestion(*among, fitting)));
}

}  // namespace

ArmyList::ArmyList(rules::Rulebook book, const std::optional<std::string>& among, const std::vector<std::string>& only)
    : book_(std::move(book)), attribute_(attribute_of_armies(book_, among)) {
  std::vector<std::string> armed;
  for (std::size_t side = 0; side < book_.sides.size(); ++side) {
    const std::vector<rules::Army>& armies = book_.sides[side].armies;
    const auto army = std::ranges::find(armies, attribute_, [](const rules::Army& one) { return one.attribute.value; });
    if (army == armies.end()) continue;
    if (armed.size() < 2) {
      sides_.at(armed.size()) = side;
      armies_.at(armed.size()) = static_cast<std::size_t>(army - armies.begin());
    }
    armed.push_back(book_.sides[side].name);
  }
  if (armed.size() != 2) refuse_lack_of_armies(book_, attribute_, armed);
  for (const rules::Army::Count& count : army_of(0).counts) {
    labels_.push_back(names_.size());
    names_.push_back(count.label);
  }
  std::set<std::size_t> wanted;
  for (const std::string& name : only) wanted.insert(find(name, "--only"));
  for (std::size_t profile = names_.size(); !only.empty() && profile-- > 0;) {
    if (!wanted.contains(profile)) leave_out(profile);
  }
}

std::size_t ArmyList::find(const std::string& name, const std::string& option) const {
  if (const std::string* found = rules::find_label(names_, name))
    return static_cast<std::size_t>(found - names_.data());
  throw rules::BadInput(fmt::format("{}: {} is not among the profiles{}", option, rules::in_quotes(name),
                                    rules::suggestion(name, names_)));
}

void ArmyList::leave_out(std::size_t profile) {
  names_.erase(names_.begin() + static_cast<std::ptrdiff_t>(profile));
  labels_.erase(labels_.begin() + static_cast<std::ptrdiff_t>(profile));
}

const rules::Army& ArmyList::army_of(std::size_t seat) const {
  return book_.sides[sides_.at(seat)].armies[armies_.at(seat)];
}

ArmyList::PriceColumn ArmyList::price_column() const {
  const rules::Attribute& attribute = *std::ranges::find(book_.attributes, attribute_, &rules::Attribute::name);
  const auto set = std::ranges::find(book_.profiles, attribute.profiles, &rules::ProfileSet::name);
  if (set == book_.profiles.end()) {
    throw rules::BadInput(
        attribute.place,
        fmt::format(R"(the labels of {} have no prices; list them in a sheet with a column "points", )"
                    R"(name it in "profiles": {{"unit": {{"file": "units.csv"}}}}, and write "one_of": "unit")",
                    rules::in_quotes(attribute_)));
  }
  const std::optional<std::size_t> column = rules::find_column(*set, "points");
  if (!column) {
    throw rules::BadInput(set->place,
                          fmt::format(R"(the profiles of {} have no column "points"; add one with the price )"
                                      "of each, where a rough guess will do",
                                      rules::in_quotes(set->name)));
  }
  if (set->columns[*column].kind != rules::StatColumn::Kind::number)
    throw rules::BadInput(set->columns[*column].place, R"(the column "points" must hold numbers, as in 80)");
  return {&*set, *column};
}

Prices ArmyList::prices() const {
  const auto [set, column] = price_column();
  return rules::prices_in(book_, *set, column, labels_);
}

int ArmyList::todays_budget() const {
  const auto [set, column] = price_column();
  std::vector<std::size_t> rows(set->rows.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  const Prices all = rules::prices_in(book_, *set, column, rows);
  std::int64_t dearest = 0;
  for (const std::size_t seat : {0U, 1U}) {
    const ArmyCounts army = rules::figures_in(book_, army_of(seat));
    std::int64_t cost = 0;
    for (std::size_t row = 0; row < all.size(); ++row) cost += std::int64_t{army[row]} * all[row];
    dearest = std::max(dearest, cost);
  }
  if (dearest == 0)
    throw rules::BadInput("today's armies cost nothing, so say what each may spend, as in --budget 600");
  return static_cast<int>(std::min<std::int64_t>(dearest, std::numeric_limits<int>::max()));
}

int ArmyList::budget(std::optional<int> asked) const {
  constexpr int most_in_an_army = static_cast<int>(rules::limits::figures) / 10;
  const Prices today = prices();
  const int budget = asked ? *asked : todays_budget();
  const std::string subject =
      asked ? fmt::format("--budget {}", budget) : fmt::format("a budget of {}, the cost of today's armies,", budget);
  const int dearest = *std::ranges::max_element(today);
  std::vector<std::string> too_dear;
  for (std::size_t profile = 0; profile < today.size(); ++profile) {
    if (today[profile] > budget) too_dear.push_back(names_[profile]);
    if (today[profile] == 0 || budget / today[profile] <= most_in_an_army) continue;
    throw rules::BadInput(
        fmt::format("{} buys more than {} {}; give a smaller --budget", subject, most_in_an_army, names_[profile]));
  }
  if (too_dear.size() == today.size()) {
    throw rules::BadInput(fmt::format("{} buys nothing, as the cheapest profile costs {}; write --budget {} or more",
                                      subject, *std::ranges::min_element(today), dearest));
  }
  if (!too_dear.empty()) {
    throw rules::BadInput(fmt::format("{} buys no {}; write --budget {} or more, or name the others in --only", subject,
                                      fmt::join(too_dear, " and no "), dearest));
  }
  return budget;
}

ArmyCounts ArmyList::by_label(const ArmyCounts& army) const {
  ArmyCounts all(army_of(0).counts.size());
  for (std::size_t profile = 0; profile < army.size(); ++profile) all[labels_[profile]] = army[profile];
  return all;
}

std::vector<rules::Setting> ArmyList::fielding(std::size_t seat, const ArmyCounts& army) const {
  const ArmyCounts all = by_label(army);
  std::vector<rules::Setting> settings;
  for (std::size_t label = 0; label < all.size(); ++label) {
    const rules::Army::Count& today = army_of(seat).counts[label];
    if (all[label] == 0 && !today.figures) continue;
    settings.push_back({book_.sides[sides_.at(seat)].name + ".army." + today.label, std::to_string(all[label])});
  }
  return settings;
}

void ArmyList::field(rules::Rulebook& book, std::size_t seat, const ArmyCounts& army) const {
  const ArmyCounts all = by_label(army);
  rules::Army& fielded = book.sides[sides_.at(seat)].armies[armies_.at(seat)];
  for (std::size_t label = 0; label < all.size(); ++label) {
    rules::Formula& figures = fielded.counts[label].figures;
    if (all[label] > 0 || figures)
      figures = rules::figure_count_from(rules::typed_text("--set", std::to_string(all[label])));
  }
}

std::vector<rules::Setting> ArmyList::pricing(const Prices& prices) const {
  const auto [set, column] = price_column();
  const Prices today = this->prices();
  std::vector<rules::Setting> settings;
  for (std::size_t profile = 0; profile < prices.size(); ++profile) {
    if (prices[profile] == today[profile]) continue;
    settings.push_back({set->rows[labels_[profile]].stats[column].name, std::to_string(prices[profile])});
  }
  return settings;
}

std::string ArmyList::describe(const ArmyCounts& army) const {
  std::vector<std::string> parts;
  for (std::size_t profile = 0; profile < army.size(); ++profile) {
    if (army[profile] > 0) parts.push_back(fmt::format("{} {}", army[profile], names_[profile]));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace sandtable::analysis
