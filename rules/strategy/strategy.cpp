#include "rules/strategy/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rules/book/load.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/strategy/learned_policy.hpp"
#include "rules/strategy/table_policy.hpp"

namespace sandtable::rules {
namespace {

// What is only measured changes no game, and the other sides' strategies are no part of the rules.
std::string fingerprint_of_play(const Rulebook& book) {
  Rulebook bare = book;
  bare.strategies.clear();
  bare.measures.clear();
  bare.headline.clear();
  std::ranges::sort(bare.bans, {}, &Text::value);
  return fingerprint(bare);
}

std::string on_one_line(const nlohmann::ordered_json& json) {
  if (!json.is_structured()) return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  std::string text;
  for (const auto& item : json.items()) {
    text += (text.empty() ? "" : ", ") + (json.is_object() ? json_quoted(item.key()) + ": " : "") +
            on_one_line(item.value());
  }
  return json.is_object() ? '{' + text + '}' : '[' + text + ']';
}

// What is short, or only numbers, keeps to one line.
std::string laid_out(const nlohmann::ordered_json& json, std::size_t indent) {
  constexpr std::size_t line_width = 100;
  const bool only_numbers =
      json.is_array() && std::all_of(json.begin(), json.end(), [](const auto& item) { return item.is_number(); });
  std::string text = on_one_line(json);
  if (!json.is_structured() || only_numbers || (indent > 0 && indent + text.size() <= line_width)) return text;
  text.clear();
  for (const auto& item : json.items()) {
    text += (text.empty() ? "\n" : ",\n") + std::string(indent + 2, ' ');
    text += (json.is_object() ? json_quoted(item.key()) + ": " : "") + laid_out(item.value(), indent + 2);
  }
  text += '\n' + std::string(indent, ' ');
  return json.is_object() ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace

Rulebook with_strategies(const Rulebook& book, const nlohmann::ordered_json& strategies) {
  const Json tree = parse_json(std::make_shared<const Source>(Source{"the strategy found", strategies.dump(), false}));
  std::vector<const Json*> sides;
  sides.reserve(tree.items.size());
  for (const Json& side : tree.items) sides.push_back(&side);
  Rulebook changed = book;
  Faults faults;
  lay_strategies(sides, changed, faults);
  faults.throw_if_any();
  changed.warnings.insert(changed.warnings.end(), faults.warnings().begin(), faults.warnings().end());
  return changed;
}

std::string strategy_text(const Rulebook& book, const nlohmann::ordered_json& strategies, std::string_view about) {
  nlohmann::ordered_json file = {{"format", newest_rule_format}};
  if (!about.empty()) file["about"] = about;
  for (const Text& ban : book.bans) file["bans"].push_back(ban.value);
  const std::string rules = fingerprint_of_play(book);
  file["strategies"] = nlohmann::ordered_json::object();
  for (const auto& side : strategies.items()) {
    nlohmann::ordered_json& written = file["strategies"][side.key()];
    written["found_for"] = rules;
    if (side.value().is_object()) written.update(side.value());
  }
  return laid_out(file, 0) + '\n';
}

std::shared_ptr<const Policy> read_policy(const ChoicePlan& plan, const ChoiceInfo& choice, Diagnostics& warnings) {
  if (plan.kind == ChoicePlan::Kind::table) return read_table_policy(*plan.policy, choice, warnings);
  if (plan.kind == ChoicePlan::Kind::learned) return read_learned_policy(*plan.policy, choice, warnings);
  return nullptr;
}

std::optional<Diagnostic> found_for_other_rules(const Rulebook& book, bool rules_vary) {
  if (book.strategies.empty()) return std::nullopt;
  const std::string rules = rules_vary ? "" : fingerprint_of_play(book);
  for (const Strategy& strategy : book.strategies) {
    if (strategy.found_for.value.empty() || strategy.found_for.value == rules) continue;
    return Diagnostic{strategy.found_for.place,
                      "this strategy was found for other rules or settings than are being played. It is followed where "
                      "it fits, but may no longer be good play; 'sandtable solve' and --best-play search again",
                      Severity::warning};
  }
  return std::nullopt;
}

}  // namespace sandtable::rules
