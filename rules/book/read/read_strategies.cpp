// "strategies" and "bans". A strategy outlives the rules that it was found for, so what they lack is only a warning.
#include <fmt/format.h>

#include <algorithm>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

Text key_text(const Json& member) { return {member.key.value, member.key_place()}; }

ChoicePlan choice_plan_of(const Json& json) {
  ChoicePlan plan{.choice = key_text(json)};
  if (json.is(Json::Kind::string) && json.text.value == "random") return plan;
  if (!json.is(Json::Kind::object) || json.items.size() != 1) {
    const std::string example = json.is(Json::Kind::string) ? json_quoted(shortened(json.text.value, 60)) : "FORMULA";
    throw BadInput(json.text.place,
                   fmt::format(R"(expected "random" here, or {{"script": {}}}, or one "table" or "learned" as )"
                               "'sandtable solve' writes them",
                               example));
  }
  const Json& only = json.items.front();
  if (only.key.value == "script") {
    plan.kind = ChoicePlan::Kind::script;
    plan.script = formula_of(only);
  } else if (only.key.value == "table" || only.key.value == "learned") {
    plan.kind = only.key.value == "table" ? ChoicePlan::Kind::table : ChoicePlan::Kind::learned;
    plan.policy = std::make_shared<const Json>(only);
  } else {
    throw BadInput(only.key_place(), fmt::format("unknown key {}{}", in_quotes(only.key.value),
                                                 suggestion(only.key.value, {"script", "table", "learned"})));
  }
  return plan;
}

// A choice may have either name, and is told by what it holds.
bool is_found_for(const Json& member) {
  return member.key.value == "found_for" && member.is(Json::Kind::string) && member.text.value != "random";
}

bool is_mix(const Json& member) { return member.key.value == "mix" && member.is(Json::Kind::list); }

class StrategyReader {
 public:
  StrategyReader(const Rulebook& book, Faults& faults) : choices_(names_of_entries(book.choices)), faults_(faults) {}

  Strategy read(const Json& json) {
    Strategy strategy{.side = key_text(json)};
    const Json* found_for = json.find("found_for");
    if (found_for != nullptr && is_found_for(*found_for)) strategy.found_for = found_for->text;
    const Json* mix = json.find("mix");
    if (mix == nullptr || !is_mix(*mix)) {
      strategy.plans = {plan_of(json)};
      return strategy;
    }
    for (const Json& member : json.items) {
      if (&member == mix || is_found_for(member)) continue;
      faults_.error(member.key_place(), R"(beside a "mix", a choice belongs inside each "plan")");
    }
    if (mix->items.empty()) throw BadInput(mix->text.place, "the mix has no plans");
    if (mix->items.size() > limits::mixed_plans) {
      throw BadInput(mix->text.place, fmt::format("the mix has more than the limit of {} plans", limits::mixed_plans));
    }
    int weight_left = limits::mixed_weight;
    for (const Json& item : mix->items) {
      faults_.attempt([&] { strategy.plans.push_back(weighted_plan_of(item, weight_left)); });
    }
    return strategy;
  }

 private:
  Plan weighted_plan_of(const Json& json, int& weight_left) {
    const Json* weight = json.find("weight");
    const Json* choices = json.find("plan");
    if (weight == nullptr || choices == nullptr || json.items.size() != 2) {
      throw BadInput(json.text.place, R"(each part of a mix is written {"weight": 3, "plan": {...}})");
    }
    Plan plan = plan_of(*choices);
    plan.weight = whole_of(*weight);
    if (plan.weight < 1)
      throw BadInput(weight->text.place, "a weight is 1 or more; leave out a plan that is never used");
    if (plan.weight > weight_left) {
      throw BadInput(weight->text.place,
                     fmt::format("the weights come to more than the limit of {}", limits::mixed_weight));
    }
    weight_left -= plan.weight;
    return plan;
  }

  // The choices go in the book's order, so that the order in which they were written changes nothing.
  Plan plan_of(const Json& json) {
    if (!json.is(Json::Kind::object)) {
      throw BadInput(json.text.place,
                     R"(expected { } here, with each choice under its name: {"stance": {"script": "wait"}})");
    }
    Plan plan;
    for (const Json& member : json.items) {
      if (is_found_for(member) || member.is(Json::Kind::null)) continue;
      faults_.attempt([&] {
        ChoicePlan read = choice_plan_of(member);
        if (is_known(read.choice)) plan.choices.push_back(std::move(read));
      });
    }
    std::ranges::sort(plan.choices, {},
                      [&](const ChoicePlan& one) { return std::ranges::find(choices_, one.choice.value); });
    return plan;
  }

  bool is_known(const Text& choice) {
    if (std::ranges::count(choices_, choice.value) > 0) return true;
    if (std::ranges::count(unknown_, choice.value) > 0) return false;
    unknown_.push_back(choice.value);
    faults_.warn(choice.place, fmt::format("the rules have no choice {}, so this part of the strategy is left out{}",
                                           in_quotes(choice.value), suggestion(choice.value, choices_)));
    return false;
  }

  std::vector<std::string> choices_, unknown_;
  Faults& faults_;
};

// As far as the book can tell; the compiler checks the names of figures and cards.
bool ban_fits(std::string_view ban, const Rulebook& book) {
  const auto fits_choice = [&](std::string_view rest) {
    return std::ranges::any_of(book.choices, [&](const Choice& choice) {
      if (!rest.starts_with(choice.name + '.')) return false;
      return choice.options.empty() ||
             std::ranges::count(choice.options, rest.substr(choice.name.size() + 1), &Entry::name) > 0;
    });
  };
  return fits_choice(ban) || std::ranges::any_of(book.sides, [&](const Side& side) {
           return ban.starts_with(side.name + '.') && fits_choice(ban.substr(side.name.size() + 1));
         });
}

}  // namespace

void lay_strategies(const std::vector<const Json*>& sides, Rulebook& book, Faults& faults) {
  const std::vector<std::string> names = names_of_entries(book.sides);
  StrategyReader reader(book, faults);
  for (const Json* json : sides) {
    const std::string& side = json->key.value;
    if (std::ranges::count(names, side) == 0) {
      faults.warn(json->key_place(), fmt::format("the rules have no side {}, so this strategy is left out{}",
                                                 in_quotes(side), suggestion(side, names)));
      continue;
    }
    book.drop_strategy_of(side);
    if (json->is(Json::Kind::null)) continue;
    faults.attempt([&] {
      Strategy strategy = reader.read(*json);
      const auto has_choices = [](const Plan& plan) { return !plan.choices.empty(); };
      if (std::ranges::any_of(strategy.plans, has_choices)) book.strategies.push_back(std::move(strategy));
    });
  }
  std::ranges::sort(book.strategies, {}, [&](const Strategy& one) { return std::ranges::find(names, one.side.value); });
}

void read_strategies(const Fields& file, Rulebook& book) {
  std::vector<const Json*> sides;
  if (const Draft* section = file.draft().find("strategies")) {
    for (const Draft& side : section->members) sides.push_back(&side.json);
  }
  lay_strategies(sides, book, file.faults());
  for (const Text& ban : file.joined("bans")) {
    const auto came_with_it = [&](const Json* side) { return side->text.place.source == ban.place.source; };
    if (ban_fits(ban.value, book) || std::ranges::none_of(sides, came_with_it)) {
      book.bans.push_back(ban);
    } else {
      file.faults().warn(ban.place, "the rules have no such option, so this ban is left out");
    }
  }
}

}  // namespace sandtable::rules
