#include "analysis/experiments/sweep/varied.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "rules/book/settings.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/sheet.hpp"
#include "rules/text/source_file.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

// Each costs a copy of the rules. A fault among any further values is met when its point is.
constexpr std::size_t most_values_checked = 200;

// Whether bands cross depends on the rest of the point, so that is no fault here.
void check_swept_value(const rules::Rulebook& book, const rules::Setting& setting) { rules::adjust(book, {setting}); }

Varied varied_by_option(Vary vary, const rules::Rulebook& book) {
  const rules::Knob knob = rules::find_knob(book, vary.name, "--vary");
  if (vary.values.empty()) {
    if (!knob.plausible) {
      throw rules::BadInput(fmt::format("--vary {0}: it has no plausible range, so give its values: {0}=LO:HI[:STEP]",
                                        rules::printable(vary.name)));
    }
    vary = parse_vary(fmt::format("{}={}:{}", vary.name, knob.plausible->front(), knob.plausible->back()));
  }
  const std::size_t from_the_start = std::min(vary.range ? 2 : most_values_checked, vary.values.size());
  for (std::size_t value = 0; value < from_the_start; ++value) {
    check_swept_value(book, {vary.name, vary.values[value], "--vary"});
  }
  check_swept_value(book, {vary.name, vary.values.back(), "--vary"});
  return {.name = vary.name, .values = std::move(vary.values), .takes_labels = !knob.labels.empty()};
}

// Moves the groups that hold the names into the earliest of them.
void put_in_step(std::vector<InStep>& groups, const std::vector<std::string>& pieces, const std::vector<Vary>& varies) {
  std::vector<std::string> known;
  known.reserve(varies.size());
  for (const Vary& vary : varies) known.push_back(vary.name);
  const std::vector<std::string> names = rules::rejoin_at_commas(
      pieces, [&](const std::string& name) { return std::ranges::find(known, rules::composed(name)) != known.end(); });
  std::set<std::size_t> holders;
  for (const std::string& name : names) {
    const auto holder = std::ranges::find_if(groups, [&](const InStep& group) {
      return std::ranges::find(group, rules::composed(name), &Varied::name) != group.end();
    });
    if (holder == groups.end()) {
      throw rules::BadInput(
          fmt::format("--together: {} has no --vary{}", rules::in_quotes(name), rules::suggestion(name, known)));
    }
    holders.insert(static_cast<std::size_t>(holder - groups.begin()));
  }
  if (names.size() < 2) throw rules::BadInput("--together needs two or more varied names, as in --together A,B");
  InStep& joined = groups[*holders.begin()];
  for (auto holder = std::next(holders.begin()); holder != holders.end(); ++holder) {
    InStep& other = groups[*holder];
    if (other.front().values.size() != joined.front().values.size()) {
      throw rules::BadInput(fmt::format("--together: {} has {} values but {} has {}; give them as many",
                                        rules::in_quotes(joined.front().name), joined.front().values.size(),
                                        rules::in_quotes(other.front().name), other.front().values.size()));
    }
    std::ranges::move(other, std::back_inserter(joined));
    other.clear();
  }
  std::erase_if(groups, [](const InStep& group) { return group.empty(); });
}

Varied varied_under_heading(const rules::Text& heading, const rules::Rulebook& book) {
  if (heading.value.empty()) throw rules::BadInput(heading.place, "this column needs a heading: the name that it sets");
  const std::vector<rules::Knob> knobs = rules::list_knobs(book);
  auto knob = std::ranges::find(knobs, heading.value, &rules::Knob::name);
  if (knob == knobs.end()) {
    knob = std::ranges::find(knobs, rules::loosely_spelt(heading.value),
                             [](const auto& one) { return rules::loosely_spelt(one.name); });
  }
  if (knob != knobs.end()) return {Varied::Kind::setting, knob->name, {}, "--points", !knob->labels.empty()};
  if (std::string word = rules::loosely_spelt(heading.value);
      word == "label" || word == "name" || rules::heads_notes(word)) {
    return {.kind = Varied::Kind::label, .name = std::move(word), .takes_labels = true};
  }
  return {Varied::Kind::setting, rules::find_knob(book, heading.value).name, {}, "--points"};
}

std::string setting_in_cell(const rules::Sheet& sheet, const rules::Text& cell, const rules::Knob& knob) {
  if (cell.value.empty())
    throw rules::BadInput(cell.place, "this point has no value for " + rules::in_quotes(knob.name));
  if (knob.has_label(cell.value)) return cell.value;
  const rules::Text value = sheet.value(cell);
  rules::check_amount_cell(value);
  const std::optional<double> number = rules::parse_number(value.value);
  return number ? rules::number_text(*number) : value.value;
}

// Puts an error that knows nothing of the sheet at the cell that it is about.
template <typename Reading>
auto read_at_cell(const rules::Text& cell, const Reading& reading) {
  try {
    return reading();
  } catch (const rules::BadInput& error) {
    throw rules::BadInput(cell.place, error.diagnostics().front().message);
  }
}

Varied varied_in_column(const rules::Sheet& sheet, std::size_t column, const rules::Rulebook& book) {
  const rules::Text& heading = sheet.rows.front()[column];
  Varied varied = read_at_cell(heading, [&] { return varied_under_heading(heading, book); });
  const auto body = std::span(sheet.rows).subspan(1);
  if (varied.kind == Varied::Kind::label) {
    for (const rules::SheetRow& row : body) varied.values.push_back(row[column].value);
    return varied;
  }
  const rules::Knob knob = rules::find_knob(book, varied.name);
  std::set<std::string> checked;
  for (const rules::SheetRow& row : body) {
    const rules::Text& cell = row[column];
    const std::string& value = varied.values.emplace_back(setting_in_cell(sheet, cell, knob));
    if (checked.size() < most_values_checked && checked.insert(value).second) {
      read_at_cell(cell, [&] { check_swept_value(book, {varied.name, value, varied.option}); });
    }
  }
  return varied;
}

}  // namespace

std::vector<InStep> varied_by_options(const std::vector<Vary>& varies,
                                      const std::vector<std::vector<std::string>>& together,
                                      const rules::Rulebook& book) {
  std::vector<InStep> groups;
  groups.reserve(varies.size());
  for (const Vary& vary : varies) groups.push_back({varied_by_option(vary, book)});
  for (const std::vector<std::string>& names : together) put_in_step(groups, names, varies);
  return groups;
}

InStep varied_in_file(const std::string& path, const rules::Rulebook& book, rules::Diagnostics& warnings) {
  rules::Sheet sheet = rules::parse_sheet(rules::read_source(path));
  if (std::optional<rules::Diagnostic> doubt = sheet.drop_totals()) warnings.push_back(std::move(*doubt));
  if (sheet.rows.size() < 2) {
    throw rules::BadInput(sheet.rows.front().front().place,
                          "there are no points: write one in each row below the names");
  }
  InStep columns;
  for (std::size_t column = 0; column < sheet.rows.front().size(); ++column) {
    columns.push_back(varied_in_column(sheet, column, book));
  }
  return columns;
}

}  // namespace sandtable::analysis
