#include "analysis/sheet/choice_entries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "analysis/sheet/wording.hpp"

namespace sandtable::analysis {
namespace {

std::string remarks_on(const rules::Entry& entry) {
  const std::string basis = written(entry.basis);
  return (basis.empty() ? "" : " (" + basis + ")") + (entry.about.empty() ? "" : ". " + entry.about);
}

void add_option_lines(Lines& lines, const rules::Choice& choice) {
  const std::string opening = choice.by ? fmt::format("For {} to choose", written(choice.by)) : "Choose";
  if (choice.among) return lines.push_back(fmt::format("{} among {}", opening, written(choice.among)));
  if (choice.from)
    return lines.push_back(fmt::format("{} a number from {} to {}", opening, written(choice.from), written(choice.to)));
  lines.push_back(opening + " one of:");
  for (const rules::Choice::Option& option : choice.options) {
    lines.push_back(fmt::format("  {}{}{}", option.name, option.condition ? ", if " + written(option.condition) : "",
                                remarks_on(option)));
    add_steps(lines, option.steps, 2);
  }
}

void add_sight_lines(Lines& lines, const rules::Choice& choice) {
  if (!choice.sees) {
    lines.emplace_back("The player sees the whole table");
    return;
  }
  lines.emplace_back(choice.sees->empty() ? "The player sees nothing but his options" : "The player sees only:");
  for (const rules::Choice::Sight& sight : *choice.sees)
    lines.push_back(fmt::format("  {}: {}{}", sight.name, written(sight.is), remarks_on(sight)));
}

void add_plan_lines(Lines& lines, const rules::Plan& plan, const std::string& indent) {
  constexpr std::array ways{"at random", "", "by a table that 'solve' worked out", "as 'solve' learned"};
  for (const rules::ChoicePlan& one : plan.choices) {
    lines.push_back(fmt::format("{}{}: {}{}", indent, one.choice.value, ways.at(static_cast<std::size_t>(one.kind)),
                                written(one.script)));
  }
  if (plan.choices.empty()) lines.push_back(indent + "by the scripts");
}

}  // namespace

std::vector<SheetEntry> choice_entries(const rules::Rulebook& book) {
  std::vector<SheetEntry> entries;
  for (const rules::Choice& choice : book.choices) {
    Lines& lines = entries.emplace_back(entry_for(choice)).lines;
    add_option_lines(lines, choice);
    add_sight_lines(lines, choice);
    lines.push_back(choice.script ? "Script: " + written(choice.script) : "With no script, it is made at random");
  }
  return entries;
}

std::vector<SheetEntry> strategy_entries(const rules::Rulebook& book) {
  std::vector<SheetEntry> entries;
  for (const rules::Strategy& strategy : book.strategies) {
    Lines& lines = entries.emplace_back(SheetEntry{.title = strategy.side.value}).lines;
    int total = 0;
    for (const rules::Plan& plan : strategy.plans) total += plan.weight;
    const bool is_mixed = strategy.plans.size() > 1;
    for (const rules::Plan& plan : strategy.plans) {
      if (is_mixed) lines.push_back(fmt::format("In {} of every {} games:", plan.weight, total));
      add_plan_lines(lines, plan, is_mixed ? "  " : "");
    }
  }
  if (book.bans.empty()) return entries;
  Lines& banned = entries.emplace_back(SheetEntry{.title = "Banned options"}).lines;
  for (const rules::Text& ban : book.bans) banned.push_back(ban.value);
  return entries;
}

}  // namespace sandtable::analysis
