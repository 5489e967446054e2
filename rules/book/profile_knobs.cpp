#include "rules/book/profile_knobs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>

#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

Knob army_knob(const Side& side, const Army::Count& count) {
  return {.kind = Knob::Kind::army,
          .value = count.figures ? count.figures.text().value : "0",
          .about = fmt::format("How many {} {} fields", count.label, side.name),
          .basis = side.basis,
          .min = 0};
}

}  // namespace

void add_profile_sites(const Rulebook& book, std::size_t set, std::size_t row, bool unlisted,
                       std::vector<KnobSite>& sites) {
  const ProfileSet& profiles = book.profiles[set];
  for (std::size_t column = 0; column < profiles.columns.size(); ++column) {
    sites.push_back({KnobSite::Kind::stat, set, row, column});
    const std::vector<std::string>& labels = profiles.columns[column].labels;
    if (labels.empty() || (!unlisted && !is_list(profiles, column))) continue;
    for (std::size_t item = 0; item < labels.size(); ++item) {
      if (unlisted || item_count(profiles.rows[row].stats[column], labels[item]) > 0)
        sites.push_back({KnobSite::Kind::list_item, set, row, column, item});
    }
  }
}

void add_army_sites(const Rulebook& book, std::size_t side, std::vector<KnobSite>& sites) {
  const std::vector<Army>& armies = book.sides[side].armies;
  for (std::size_t army = 0; army < armies.size(); ++army) {
    for (std::size_t label = 0; label < armies[army].counts.size(); ++label)
      sites.push_back({KnobSite::Kind::army_count, side, army, label});
  }
}

std::string profile_knob_name(const Rulebook& book, const KnobSite& site) {
  if (site.kind == KnobSite::Kind::army_count) {
    const Side& side = book.sides[site.owner];
    return side.name + ".army." + side.armies[site.member].counts[site.attribute].label;
  }
  const ProfileSet& set = book.profiles[site.owner];
  const std::string& name = set.rows[site.member].stats[site.attribute].name;
  return site.kind == KnobSite::Kind::stat ? name : name + '.' + set.columns[site.attribute].labels[site.item];
}

Knob profile_knob(const Rulebook& book, const KnobSite& site) {
  if (site.kind == KnobSite::Kind::army_count) {
    const Side& side = book.sides[site.owner];
    return army_knob(side, side.armies[site.member].counts[site.attribute]);
  }
  const ProfileSet& set = book.profiles[site.owner];
  const Profile& row = set.rows[site.member];
  const StatColumn& column = set.columns[site.attribute];
  const Stat& stat = row.stats[site.attribute];
  Knob knob{.kind = Knob::Kind::stat,
            .value = stat_text(stat, column),
            .about = fmt::format("The {} of {}", column.name, row.name),
            .basis = stat.basis};
  if (set.is_deck && column.name == copies_column) knob.min = 0;
  if (site.kind == KnobSite::Kind::list_item) {
    knob.value = std::to_string(item_count(stat, column.labels[site.item]));
    knob.about = fmt::format("How many {} are among the {} of {}", column.labels[site.item], column.name, row.name);
    knob.min = 0;
  } else if (column.kind == StatColumn::Kind::labels) {
    knob.labels = column.labels;
    if (stat.items.empty()) knob.value = no_label;
  } else if (column.kind == StatColumn::Kind::flag) {
    knob.labels = {"no", "yes"};
    if (!stat.value) knob.value = "no";
  } else if (!stat.value) {
    knob.value = "-";
    knob.number = 0;
  }
  return knob;
}

void set_profile_knob(Rulebook& book, const KnobSite& site, const Text& value) {
  if (site.kind == KnobSite::Kind::army_count) {
    book.sides[site.owner].armies[site.member].counts[site.attribute].figures = figure_count_from(value);
    return;
  }
  ProfileSet& set = book.profiles[site.owner];
  const StatColumn& column = set.columns[site.attribute];
  Stat& stat = set.rows[site.member].stats[site.attribute];
  if (site.kind == KnobSite::Kind::stat) {
    set_stat(stat, column, value);
  } else {
    set_item_count(stat, column.labels[site.item], value);
  }
}

void make_army_uniform(Army& army, const Text& label) {
  std::vector<std::string> labels;
  std::vector<std::string> terms;
  std::int64_t plain = 0;
  for (Army::Count& count : army.counts) {
    labels.push_back(count.label);
    if (!count.figures) continue;
    const std::optional<int> number = literal_value(count.figures);
    plain += number.value_or(0);
    if (!number) terms.push_back('(' + count.figures.text().value + ')');
    count.figures = figure_count_from({"0", label.place});
  }
  const std::string* chosen = find_label(labels, label.value);
  if (chosen == nullptr) {
    throw BadInput(label.place, fmt::format("an army's {} cannot be {}{}", army.attribute.value, in_quotes(label.value),
                                            suggestion(label.value, labels)));
  }
  terms.push_back(std::to_string(plain));
  army.counts[static_cast<std::size_t>(chosen - labels.data())].figures =
      figure_count_from({fmt::format("{}", fmt::join(terms, " + ")), label.place});
}

}  // namespace sandtable::rules
