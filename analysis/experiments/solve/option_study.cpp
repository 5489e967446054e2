// An option is worth what banning it costs (Jaffe and others, 2012).
#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"
#include "analysis/experiments/solve/umpire.hpp"

namespace sandtable::analysis {
namespace {

constexpr double effort_for_bans = 0.4;

std::vector<OptionUse> list_option_uses(const Solution& solution, const rules::Program& script_program,
                                        const sim::Tally& script, int side, const rules::ChoiceInfo& choice) {
  const rules::Program& program = solution.program;
  const Evidence found = solution.all_exact ? Evidence(*solution.exact) : Evidence(solution.tally);
  const std::string& side_name = program.sides[side].name;
  if (choice.among == rules::ChoiceInfo::Among::figures) {
    if (!(estimate_named(program, "choice." + choice.name + ".made." + side_name, found).value > 0)) return {};
    return {{.side = side, .choice = choice.name, .trial = OptionUse::Trial::at_random}};
  }
  std::vector<OptionUse> uses;
  const std::string family = "choice." + choice.name + ".taken." + side_name;
  for (const Quantity& quantity : quantities_called(program.plan, family + ".*", found.seen())) {
    OptionUse use{.side = side,
                  .choice = choice.name,
                  .option = quantity.name.substr(family.size() + 1),
                  .taken = estimate(program.plan, quantity, found),
                  .taken_by_script = estimate_named(script_program, quantity.name, script)};
    if (use.taken.has_value() || use.taken_by_script.has_value()) uses.push_back(std::move(use));
  }
  // A last option cannot be banned, and is no choice.
  return uses.size() > 1 ? uses : std::vector<OptionUse>();
}

rules::Rulebook with_choice_at_random(rules::Rulebook book, const std::string& side, const std::string& choice) {
  if (book.strategy_of(side) == nullptr) {
    rules::Strategy& added = book.strategies.emplace_back();
    added.side.value = side;
    added.plans.emplace_back();
  }
  for (rules::Plan& plan : book.strategy_of(side)->plans) {
    std::erase_if(plan.choices, [&](const rules::ChoicePlan& one) { return one.choice.value == choice; });
    plan.choices.emplace_back().choice.value = choice;
  }
  return book;
}

bool is_hardly_taken(const OptionUse& use) { return !(use.taken.value >= 0.001); }

void find_cost(const Solution& solution, const Umpire& umpire, Umpire::Share exact_share, Umpire::Share learning_share,
               OptionUse& use) {
  const std::string& side = solution.task.goal.sides()[use.side];
  if (use.trial == OptionUse::Trial::at_random) {
    use.cost = times(-1, umpire.gain(use.side, with_choice_at_random(solution.play.book, side, use.choice)));
    return;
  }
  const auto banned = [&](rules::Rulebook book) {
    book.bans.push_back(rules::typed_text("--ban", side + "." + use.choice + "." + use.option));
    return book;
  };
  // An option that is never taken may still count as a threat, which only the exact methods would show.
  if (const std::optional<GoodPlay> play =
          umpire.solve_again(banned(*solution.given), solution.task.free, exact_share)) {
    use.cost = times(-1, umpire.gain(use.side, *play));
    use.trial = OptionUse::Trial::solved;
  } else if (is_hardly_taken(use)) {
    use.cost = times(-1, umpire.gain(use.side, banned(solution.play.book)));
    use.trial = OptionUse::Trial::played;
  } else {
    const rules::Rulebook old = banned(solution.play.book);
    const GoodPlay learned = umpire.learn_again(old, solution.task.free, learning_share);
    use.cost = times(-1, umpire.gain(use.side, umpire.soundest_pairing(use.side, old, learned.book)));
    use.trial = OptionUse::Trial::learned;
  }
}

// Where there are too many, those that are taken most.
std::vector<OptionUse*> options_to_ban(std::vector<OptionUse>& options, double effort) {
  constexpr double usual_most = 24;
  std::vector<OptionUse*> chosen;
  chosen.reserve(options.size());
  for (OptionUse& use : options) chosen.push_back(&use);
  const auto rank = [](const OptionUse* use) { return use->option.empty() ? 2 : std::fmax(use->taken.value, 0); };
  std::ranges::stable_sort(chosen, std::greater{}, rank);
  chosen.resize(std::min(chosen.size(), static_cast<std::size_t>(usual_most * std::max(effort, 1.0))));
  return chosen;
}

}  // namespace

void study_options(const Solution& solution, const Umpire& umpire, const rules::Program& script_program,
                   const sim::Tally& script, PlayStudy& study, const std::function<void(double)>& progress) {
  for (const int side : study.choosers) {
    if (!solution.task.free[side]) continue;
    for (const rules::ChoiceInfo& choice : solution.program.choices)
      std::ranges::move(list_option_uses(solution, script_program, script, side, choice),
                        std::back_inserter(study.options));
  }
  const std::vector<OptionUse*> bans = options_to_ban(study.options, solution.task.effort);
  const auto learned = std::ranges::count_if(bans, [](const OptionUse* use) { return !is_hardly_taken(*use); });
  for (std::size_t done = 0; done < bans.size(); ++done) {
    OptionUse& use = *bans[done];
    try {
      find_cost(solution, umpire, {effort_for_bans, bans.size()}, {effort_for_bans, static_cast<std::size_t>(learned)},
                use);
    } catch (const rules::BadInput& fault) {
      study.warnings.push_back(fmt::format("the game cannot be played if {} gives up {}{}: {}",
                                           solution.task.goal.sides()[use.side], use.choice,
                                           use.option.empty() ? "" : "." + use.option, cause_of(fault)));
    }
    progress(static_cast<double>(done + 1) / static_cast<double>(bans.size()));
  }
}

}  // namespace sandtable::analysis
