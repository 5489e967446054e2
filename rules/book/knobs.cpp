// The half of settings.hpp that finds and describes knobs.
#include <fmt/format.h>

#include <algorithm>

#include "rules/book/band.hpp"
#include "rules/book/figures.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/profile_knobs.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/result_knobs.hpp"
#include "rules/book/settings.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

using SiteKind = KnobSite::Kind;

std::size_t band_column_count(const Table& table) { return table.rows.empty() ? 0 : table.rows[0].bands.size(); }

std::string column_name(const Table& table, std::size_t column) {
  return band_column_count(table) > 1 ? table.name + '.' + table.columns[column].name.value : table.name;
}

std::string knob_name(const Rulebook& book, const KnobSite& site) {
  if (site.is_of_profiles()) return profile_knob_name(book, site);
  const auto figure = [&] { return book.sides[site.owner].figures[site.member].name; };
  switch (site.kind) {
    case SiteKind::param:
      return book.params[site.owner].name;
    case SiteKind::band_top:
    case SiteKind::row_edge:
      return column_name(book.tables[site.owner], site.attribute) + '.' +
             book.tables[site.owner].rows[site.member].name;
    case SiteKind::result:
      return result_knob_name(book.tables[site.owner], site.member, site.attribute);
    case SiteKind::strength:
      return book.sides[site.owner].name + ".count";
    case SiteKind::game_attribute:
      return book.attributes[site.attribute].name;
    case SiteKind::side_attribute:
      return book.sides[site.owner].name + '.' + book.attributes[site.attribute].name;
    case SiteKind::figure_attribute:
      return figure() + '.' + book.attributes[site.attribute].name;
    default:
      return figure() + (site.kind == SiteKind::figure_x ? ".x" : ".y");
  }
}

// Lists the sites of a book. Given a name, it passes over the entries that the name does not begin with.
class SiteLister {
 public:
  explicit SiteLister(const Rulebook& book, std::optional<std::string_view> sought = std::nullopt)
      : book_(book), sought_(sought) {}

  std::vector<KnobSite> list() {
    for (std::size_t i = 0; i < book_.params.size(); ++i) {
      if (fits(book_.params[i])) sites_.push_back({SiteKind::param, i});
    }
    for (std::size_t i = 0; i < book_.tables.size(); ++i) {
      if (fits(book_.tables[i])) add_table(i);
    }
    for (std::size_t i = 0; i < book_.attributes.size(); ++i) {
      if (book_.attributes[i].of == Owner::game) sites_.push_back({SiteKind::game_attribute, 0, 0, i});
    }
    for (std::size_t i = 0; i < book_.sides.size(); ++i) add_side(i);
    // These come last, so that where two things have one name, it means what it did in format 1.
    for (std::size_t i = 0; i < book_.profiles.size(); ++i) {
      if (fits(book_.profiles[i])) add_profiles(i);
    }
    for (std::size_t i = 0; i < book_.sides.size(); ++i) {
      if (fits(book_.sides[i])) add_army_sites(book_, i, sites_);
    }
    for (std::size_t i = 0; i < book_.tables.size(); ++i) {
      if (fits(book_.tables[i])) add_result_sites(book_, i, sites_);
    }
    return std::move(sites_);
  }

 private:
  [[nodiscard]] bool fits(const Entry& entry) const { return !sought_ || sought_->starts_with(entry.name); }

  void add_table(std::size_t index) {
    const Table& table = book_.tables[index];
    for (std::size_t column = 0; column < band_column_count(table); ++column) {
      const std::vector<Rung> rungs = ladder_of(table, column).rungs;
      for (std::size_t i = 0; i + 1 < rungs.size(); ++i)
        sites_.push_back({SiteKind::band_top, index, rungs[i].row, column});
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      if (table.rows[row].up_to) sites_.push_back({SiteKind::row_edge, index, row});
    }
  }

  void add_profiles(std::size_t index) {
    const ProfileSet& set = book_.profiles[index];
    const std::string rest = loosely_spelt(sought_.value_or(set.name).substr(set.name.size()));
    for (std::size_t row = 0; row < set.rows.size(); ++row) {
      if (!sought_ || rest.starts_with('.' + loosely_spelt(set.rows[row].name)))
        add_profile_sites(book_, index, row, sought_.has_value(), sites_);
    }
  }

  void add_side(std::size_t index) {
    const Side& side = book_.sides[index];
    if (fits(side) && !side.figures.empty() && !has_variable_copies(side))
      sites_.push_back({SiteKind::strength, index});
    for (std::size_t i = 0; i < book_.attributes.size() && fits(side); ++i) {
      if (book_.attributes[i].of != Owner::game) sites_.push_back({SiteKind::side_attribute, index, 0, i});
    }
    for (std::size_t figure = 0; figure < side.figures.size(); ++figure) {
      if (!fits(side.figures[figure])) continue;
      for (std::size_t i = 0; i < book_.attributes.size(); ++i) {
        if (book_.attributes[i].of == Owner::figure) sites_.push_back({SiteKind::figure_attribute, index, figure, i});
      }
      if (!side.figures[figure].x || !side.figures[figure].y) continue;
      sites_.insert(sites_.end(), {{SiteKind::figure_x, index, figure}, {SiteKind::figure_y, index, figure}});
    }
  }

  const Rulebook& book_;
  std::optional<std::string_view> sought_;
  std::vector<KnobSite> sites_;
};

void describe_value(Knob& knob, const Rulebook& book, std::string value) {
  knob.number = parse_number(value);
  const auto param = knob.number ? book.params.end() : std::ranges::find(book.params, value, &Param::name);
  if (param != book.params.end()) knob.number = param->value;
  knob.value = std::move(value);
}

Knob param_knob(const Param& param) {
  return {.kind = Knob::Kind::param,
          .value = std::to_string(param.value),
          .about = param.about,
          .basis = param.basis,
          .number = param.value,
          .min = param.min,
          .max = param.max,
          .plausible = param.plausible};
}

// The knobs of one column are described one after another, so its ladder is kept.
class LatestLadder {
 public:
  const Ladder& of(const Table& table, std::size_t column) {
    if (&table != table_ || column != column_) ladder_ = ladder_of(table, column);
    table_ = &table;
    column_ = column;
    return ladder_;
  }

 private:
  const Table* table_ = nullptr;
  std::size_t column_ = 0;
  Ladder ladder_;
};

Knob edge_knob(const Rulebook& book, const KnobSite& site, LatestLadder& latest) {
  const Table& table = book.tables[site.owner];
  const Row& row = table.rows[site.member];
  Knob knob{.kind = Knob::Kind::band_top,
            .about = row.about.empty() ? "Top of the band for " + row.name : row.about,
            .basis = row.basis == Basis::unmarked ? table.basis : row.basis,
            .column = column_name(table, site.attribute)};
  if (site.kind == SiteKind::row_edge) {
    describe_value(knob, book, row.up_to.text().value);
    return knob;
  }
  const Ladder& ladder = latest.of(table, site.attribute);
  describe_value(knob, book, std::to_string(std::ranges::find(ladder.rungs, site.member, &Rung::row)->top));
  if (ladder.low != Band::open_low) knob.min = ladder.low - 1;
  if (ladder.rungs.back().top != Band::open_high) knob.max = ladder.rungs.back().top;
  return knob;
}

std::string starting_text(const Attribute& attribute, const Side* side, const Figure* figure) {
  const Assignment* own = figure == nullptr ? nullptr : find_assignment(figure->attributes, attribute);
  if (own == nullptr && side != nullptr) own = find_assignment(side->attributes, attribute);
  if (own != nullptr) return own->value.text().value;
  if (attribute.start) return attribute.start.text().value;
  return attribute.one_of.empty() ? "0" : attribute.one_of.front();
}

std::string shared_starting_text(const Attribute& attribute, const Side& side) {
  std::string first = starting_text(attribute, &side, side.figures.empty() ? nullptr : side.figures.data());
  const auto is_by_it = [&](const Army& army) { return army.attribute.value == attribute.name; };
  if (std::ranges::any_of(side.armies, is_by_it)) return "";
  if (!side.armies.empty() && starting_text(attribute, &side, nullptr) != first) return "";
  for (int i = 1; i < side.count; ++i) {
    if (starting_text(attribute, &side, &side.figures[static_cast<std::size_t>(i)]) != first) return "";
  }
  return first;
}

Knob attribute_knob(const Rulebook& book, const KnobSite& site) {
  const Attribute& attribute = book.attributes[site.attribute];
  Knob knob{.kind = Knob::Kind::attribute,
            .about = attribute.about,
            .basis = attribute.basis,
            .min = attribute.min,
            .max = attribute.max,
            .labels = labels_of(attribute)};
  if (site.kind == SiteKind::game_attribute) {
    describe_value(knob, book, starting_text(attribute, nullptr, nullptr));
    return knob;
  }
  const Side& side = book.sides[site.owner];
  describe_value(knob, book,
                 site.kind == SiteKind::side_attribute ? shared_starting_text(attribute, side)
                                                       : starting_text(attribute, &side, &side.figures[site.member]));
  return knob;
}

Knob position_knob(const Rulebook& book, const KnobSite& site) {
  const Figure& figure = book.sides[site.owner].figures[site.member];
  const bool is_x = site.kind == SiteKind::figure_x;
  const Coordinate& at = is_x ? *figure.x : *figure.y;
  Knob knob{.kind = Knob::Kind::position,
            .about = is_x ? "From the west edge" : "From the south edge",
            .basis = figure.basis,
            .min = 0};
  describe_value(knob, book, at.formula ? at.formula.text().value : number_text(at.number));
  if (const Coordinate& size = book.ground->size[is_x ? 0 : 1]; !size.formula) knob.max = size.number;
  return knob;
}

Knob unnamed_knob(const Rulebook& book, const KnobSite& site, LatestLadder& latest) {
  if (site.is_of_profiles() || site.kind == SiteKind::result) {
    Knob knob = site.is_of_profiles() ? profile_knob(book, site) : result_knob(book, site);
    if (!knob.number && knob.labels.empty()) describe_value(knob, book, knob.value);
    return knob;
  }
  if (site.kind == SiteKind::param) return param_knob(book.params[site.owner]);
  if (site.kind == SiteKind::band_top || site.kind == SiteKind::row_edge) return edge_knob(book, site, latest);
  if (site.kind == SiteKind::figure_x || site.kind == SiteKind::figure_y) return position_knob(book, site);
  if (site.kind != SiteKind::strength) return attribute_knob(book, site);
  const Side& side = book.sides[site.owner];
  return {.kind = Knob::Kind::strength,
          .value = std::to_string(side.count),
          .about = "Figures fielded",
          .basis = side.basis,
          .number = side.count,
          .min = 1,
          .max = static_cast<double>(side.figures.size())};
}

Knob knob_at(const Rulebook& book, const KnobSite& site, LatestLadder& latest) {
  Knob knob = unnamed_knob(book, site, latest);
  knob.name = knob_name(book, site);
  return knob;
}

// For names that are right in every part and still set nothing.
std::string why_not_a_knob(const Rulebook& book, const std::string& name) {
  for (const Table& table : book.tables) {
    for (std::size_t column = 0; column < std::max<std::size_t>(band_column_count(table), 1); ++column) {
      const std::string start = column_name(table, column) + '.';
      if (!name.starts_with(start) || std::ranges::count(table.rows, name.substr(start.size()), &Row::name) == 0)
        continue;
      return band_column_count(table) == 0 ? "this row has no band or \"up_to\" to set"
                                           : "the last band ends where the dice do; set the top of the band before it";
    }
  }
  for (const Side& side : book.sides) {
    if (name == side.name + ".count") {
      return side.armies.empty() ? R"(its "copies" are a formula, so set what that reads)"
                                 : fmt::format("set how many of one kind it fields, as in {}.army.{}", side.name,
                                               side.armies[0].counts[0].label);
    }
    if (name.starts_with(side.name + ".army.") && side.armies.empty())
      return fmt::format(R"({} has no "army"; an empty one is written "army": {{"kind": {{}}}})", side.name);
  }
  if (book.sides.empty() || std::ranges::count(book.attributes, name, &Attribute::name) == 0) return "";
  return fmt::format("say whose: a side's, as in {}.{}, or one figure's", book.sides[0].name, name);
}

[[noreturn]] void refuse_knob_name(const Rulebook& book, const Text& name) {
  if (const std::string why = why_not_a_knob(book, name.value); !why.empty()) {
    throw BadInput(name.place, fmt::format("cannot set {}: {}", in_quotes(name.value), why));
  }
  constexpr std::size_t most_compared = 200'000;
  std::vector<std::string> names;
  for (const KnobSite& site : SiteLister(book).list()) {
    if (names.size() < most_compared) names.push_back(knob_name(book, site));
  }
  std::string advice = suggestion(name.value, names);
  if (advice.empty()) advice = "; 'sandtable rules' lists the names that can be set";
  throw BadInput(name.place, fmt::format("unknown name {}{}", in_quotes(name.value), advice));
}

std::optional<KnobSite> look_up_site(const Rulebook& book, std::string_view name) {
  const std::string sought = composed(trimmed(name));
  const std::string loose = loosely_spelt(sought);
  for (const KnobSite& site : SiteLister(book, sought).list()) {
    const std::string own = knob_name(book, site);
    if (own == sought || (site.is_of_profiles() && loosely_spelt(own) == loose)) return site;
  }
  return std::nullopt;
}

}  // namespace

bool Knob::has_label(std::string_view text) const { return find_label(labels, composed(text)) != nullptr; }

const Assignment* find_assignment(const std::vector<Assignment>& assignments, const Attribute& attribute) {
  const auto found =
      std::ranges::find_if(assignments, [&](const Assignment& one) { return one.attribute.value == attribute.name; });
  return found == assignments.end() ? nullptr : &*found;
}

std::optional<int> literal_value(const Formula& formula) {
  return formula ? parse_whole_number(formula.text().value) : std::nullopt;
}

KnobSite find_knob_site(const Rulebook& book, const Text& name) {
  if (const std::optional<KnobSite> site = look_up_site(book, name.value)) return *site;
  refuse_knob_name(book, {composed(trimmed(name.value)), name.place});
}

std::vector<Knob> list_knobs(const Rulebook& book) {
  std::vector<Knob> knobs;
  LatestLadder latest;
  for (const KnobSite& site : SiteLister(book).list()) knobs.push_back(knob_at(book, site, latest));
  return knobs;
}

std::optional<Knob> look_up_knob(const Rulebook& book, std::string_view name) {
  const std::optional<KnobSite> site = look_up_site(book, name);
  LatestLadder latest;
  return site ? std::optional(knob_at(book, *site, latest)) : std::nullopt;
}

Knob find_knob(const Rulebook& book, std::string_view name, const std::string& option) {
  const Text typed = option.empty() ? Text{std::string(name)} : typed_text(option, std::string(name));
  LatestLadder latest;
  return knob_at(book, find_knob_site(book, typed), latest);
}

}  // namespace sandtable::rules
