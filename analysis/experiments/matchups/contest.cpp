#include "analysis/experiments/matchups/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>

#include "analysis/experiments/sweep/varied.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/sheet.hpp"
#include "rules/text/source_file.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

std::vector<Contender> overlay_contenders(const std::vector<std::string>& choices) {
  std::vector<Contender> contenders;
  for (const std::string& choice : choices) {
    Contender& contender = contenders.emplace_back();
    for (const std::string& overlay : rules::split_outside_brackets(choice, '+')) {
      if (overlay.empty()) throw rules::BadInput("--overlays: a name is missing; 'none' stands for no overlay");
      if (overlay != "none") contender.overlays.push_back(overlay);
      contender.name += (contender.name.empty() ? "" : "+") + std::filesystem::path(overlay).stem().string();
    }
  }
  std::set<std::string> names;
  for (const Contender& contender : contenders) names.insert(contender.name);
  for (std::size_t at = 0; names.size() < choices.size() && at < choices.size(); ++at)
    contenders[at].name = choices[at];
  return contenders;
}

// "stance" for red's "red.stance", "red_stance" or "stance_red". Nothing if the name does not mention the side.
std::optional<std::string> name_less_side(const std::string& name, const rules::Side& side) {
  const std::size_t length = side.name.size() + 1;
  for (const char mark : {'.', '_', '-'}) {
    if (name.starts_with(side.name + mark)) return name.substr(length);
    if (name.ends_with(mark + side.name)) return name.substr(0, name.size() - length);
  }
  for (const rules::Figure& figure : side.figures) {
    if (name.starts_with(figure.name + '.')) return name.substr(figure.name.size() + 1);
  }
  return std::nullopt;
}

std::optional<std::size_t> side_named_in(const std::string& name, const rules::Rulebook& book) {
  for (std::size_t side = 0; side < book.sides.size(); ++side) {
    if (name_less_side(name, book.sides[side])) return side;
  }
  return std::nullopt;
}

// A side that the varied name mentions, or that the list of overlays does and no other.
std::optional<std::size_t> side_choosing(const Contest& contest, std::size_t axis, const rules::Rulebook& book) {
  if (!contest.titles.at(axis).empty()) return side_named_in(contest.titles.at(axis), book);
  std::set<std::size_t> named;
  for (const Contender& option : contest.options.at(axis)) {
    if (const auto side = side_named_in(option.name, book)) named.insert(*side);
  }
  return named.size() == 1 ? std::optional(*named.begin()) : std::nullopt;
}

std::array<std::size_t, 2> sides_choosing(const Contest& contest, const std::optional<std::string>& asked,
                                          const rules::Rulebook& book) {
  std::optional<std::size_t> rows = side_choosing(contest, 0, book);
  std::optional<std::size_t> columns = side_choosing(contest, 1, book);
  const std::vector<std::string> names = rules::names_of_entries(book.sides);
  if (asked) {
    const std::string* found = rules::find_label(names, *asked);
    if (found == nullptr) {
      throw rules::BadInput(
          fmt::format("--side: there is no side {}{}", rules::in_quotes(*asked), rules::suggestion(*asked, names)));
    }
    rows = static_cast<std::size_t>(found - names.data());
    if (rows == columns) columns.reset();
  }
  if (rows && rows == columns) {
    throw rules::BadInput(
        fmt::format("both lists of options are {}'s, and a match-up needs one for each side; to "
                    "cross two of one side's, use 'sweep'",
                    names[*rows]));
  }
  if (rows && columns) return {*rows, *columns};
  if (names.size() != 2) {
    throw rules::BadInput(fmt::format(
        "a match-up is between two sides, and these rules have {}{}", names.size(),
        names.size() < 2 ? R"(; add another to "sides")" : "; vary a name of each, as in --vary SIDE.count"));
  }
  const std::size_t first = rows.value_or(1 - columns.value_or(1));
  return {first, 1 - first};
}

// If the sides have the same options, this puts them in the same order.
bool align_options(Contest& contest, const rules::Rulebook& book) {
  const auto plain = [&](std::size_t axis, const std::string& name) {
    return name_less_side(name, book.sides[contest.sides.at(axis)]);
  };
  const std::optional<std::string> down = plain(0, contest.titles[0]);
  const std::optional<std::string> across = plain(1, contest.titles[1]);
  if ((down && across && down != across) || contest.options[0].size() != contest.options[1].size()) return false;
  std::vector<Contender> columns;
  for (const Contender& row : contest.options[0]) {
    const auto twin = std::ranges::find(contest.options[1], plain(0, row.name).value_or(row.name),
                                        [&](const Contender& one) { return plain(1, one.name).value_or(one.name); });
    if (twin == contest.options[1].end()) return false;
    columns.push_back(*twin);
  }
  contest.options[1] = std::move(columns);
  return true;
}

Contest contest_in_both_seats(const ArmyList& list, const std::string& title, std::string terms) {
  return {.sides = list.sides(), .titles = {title, title}, .seating = Seating::both_seats, .terms = std::move(terms)};
}

bool heads_an_aside(const rules::Text& heading) {
  return rules::heads_notes(heading.value) || rules::says_total(heading.value) ||
         rules::loosely_spelt(heading.value) == "points";
}

// The armies' names may stand in any column. They are in the first that is headed by no profile.
void put_names_first(const ArmyList& list, rules::Sheet& sheet) {
  const rules::SheetRow& headings = sheet.rows.front();
  if (rules::find_label(list.names(), headings.front().value) == nullptr) return;
  const auto names = std::ranges::find_if(headings, [&](const rules::Text& heading) {
    return rules::find_label(list.names(), heading.value) == nullptr && !heads_an_aside(heading);
  });
  const std::ptrdiff_t column = names - headings.begin();
  // A column of numbers is a misspelt profile's.
  if (names == headings.end() || sheet.number(sheet.rows.back()[static_cast<std::size_t>(column)])) return;
  for (rules::SheetRow& row : sheet.rows) std::rotate(row.begin(), row.begin() + column, row.begin() + column + 1);
}

ArmyCounts army_in_row(const ArmyList& list, const rules::Sheet& sheet, const rules::SheetRow& row) {
  ArmyCounts army(list.names().size());
  std::set<const std::string*> met;
  for (std::size_t column = 1; column < row.size(); ++column) {
    const rules::Text& heading = sheet.rows.front()[column];
    const std::string* profile = rules::find_label(list.names(), heading.value);
    if (profile == nullptr && heads_an_aside(heading)) continue;
    if (profile == nullptr) {
      throw rules::BadInput(heading.place,
                            fmt::format("{} is not among the profiles{}", rules::in_quotes(heading.value),
                                        rules::suggestion(heading.value, list.names())));
    }
    if (!met.insert(profile).second) throw rules::BadInput(heading.place, "this profile has a column already");
    const int figures = rules::is_blank_stat(row[column].value) ? 0 : rules::whole_from(sheet.value(row[column]));
    if (figures < 0) throw rules::BadInput(row[column].place, "a number of units cannot be below 0");
    army[static_cast<std::size_t>(profile - list.names().data())] = figures;
  }
  if (row.front().value.empty()) throw rules::BadInput(row.front().place, "this army needs a name");
  if (std::ranges::count(army, 0) == std::ssize(army))
    throw rules::BadInput(row.front().place, "this army has no units");
  return army;
}

}  // namespace

Contest contest_of_options(const VariedOptions& asked, const RulesWith& rules_with) {
  if (asked.overlays.size() + asked.varies.size() != 2) {
    throw rules::BadInput(
        "matchups needs two lists of options, one for each side: two of --vary and --overlays, as in "
        "--vary red.stance --vary blue.stance");
  }
  Contest contest;
  std::size_t axis = 0;
  std::vector<std::string> first_overlays;
  for (const std::vector<std::string>& choices : asked.overlays) {
    const std::vector<Contender>& options = contest.options.at(axis++) = overlay_contenders(choices);
    std::ranges::copy(options.at(0).overlays, std::back_inserter(first_overlays));
  }
  const rules::Rulebook book = rules_with(first_overlays);
  for (const InStep& group : varied_by_options(parse_varies(asked.varies, book), {}, book)) {
    const Varied& varied = group.front();
    contest.titles.at(axis) = varied.name;
    for (const std::string& value : varied.values)
      contest.options.at(axis).push_back({value, {Contender::Way{1, {rules::Setting{varied.name, value, "--vary"}}}}});
    ++axis;
  }
  contest.sides = sides_choosing(contest, asked.side, book);
  if (align_options(contest, book)) contest.seating = Seating::alike;
  for (axis = 0; axis < asked.overlays.size(); ++axis)
    contest.titles.at(axis) = book.sides[contest.sides.at(axis)].name + "'s overlay";
  return contest;
}

Contest contest_of_profiles(const ArmyList& list, const Prices& prices, int budget) {
  Contest contest =
      contest_in_both_seats(list, list.attribute(), fmt::format("armies of {} points", show_count(budget)));
  for (std::size_t profile = 0; profile < prices.size(); ++profile) {
    const std::string& name = list.names()[profile];
    if (prices[profile] == 0) {
      throw rules::BadInput(fmt::format("{} costs no points; give it a price, or name the other profiles in --only",
                                        rules::in_quotes(name)));
    }
    const double paid_for = static_cast<double>(budget % prices[profile]) / prices[profile];
    for (const std::size_t seat : {0U, 1U}) {
      ArmyCounts army(prices.size());
      army[profile] = budget / prices[profile];
      Contender contender{name, {Contender::Way{1 - paid_for, list.fielding(seat, army)}}};
      ++army[profile];
      if (paid_for > 0) contender.ways.push_back({paid_for, list.fielding(seat, army)});
      contest.options.at(seat).push_back(std::move(contender));
    }
  }
  return contest;
}

Contest contest_of_armies(const ArmyList& list, const std::string& path, rules::Diagnostics& warnings) {
  rules::Sheet sheet = rules::parse_sheet(rules::read_source(path));
  put_names_first(list, sheet);
  if (std::optional<rules::Diagnostic> doubt = sheet.drop_totals()) warnings.push_back(std::move(*doubt));
  const rules::Text& corner = sheet.rows.front().front();
  if (sheet.rows.size() < 3 || rules::find_label(list.names(), corner.value) != nullptr) {
    throw rules::BadInput(corner.place, fmt::format("write the headings Army,{},... and then a row for each of two or "
                                                    "more armies: its name, and how many it has of each profile",
                                                    list.names().front()));
  }
  Contest contest = contest_in_both_seats(list, "army", "armies");
  for (const rules::SheetRow& row : std::span(sheet.rows).subspan(1)) {
    const ArmyCounts army = army_in_row(list, sheet, row);
    for (const std::size_t seat : {0U, 1U})
      contest.options.at(seat).push_back({row.front().value, {Contender::Way{1, list.fielding(seat, army)}}});
  }
  return contest;
}

}  // namespace sandtable::analysis
