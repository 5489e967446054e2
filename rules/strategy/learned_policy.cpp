#include "rules/strategy/learned_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <sstream>

#include <nlohmann/json.hpp>

#include "rules/book/read/values.hpp"
#include "rules/strategy/quick_network.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::rules {
namespace {

// For a network that has no quick form.
class LearnedPolicy final : public NetworkPolicy {
 public:
  LearnedPolicy(Network network, std::vector<bool> unknown)
      : NetworkPolicy(std::move(network)), unknown_(std::move(unknown)) {}

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const override {
    const auto is_unknown = [&](std::int32_t option) { return unknown_[option]; };
    if (!unknown_.empty() && std::ranges::all_of(decision.options, is_unknown)) return false;
    network().weigh(decision, weights);
    return true;
  }

 private:
  std::vector<bool> unknown_;  // by label; empty if it knows them all
};

// The names of an input's values, or null if it is a number.
const std::vector<std::string>* curve_labels(const Curve& curve, const ChoiceInfo& choice) {
  if (curve.of == Curve::Of::option) return choice.among == ChoiceInfo::Among::numbers ? nullptr : &choice.options;
  if (curve.of != Curve::Of::seen && curve.of != Curve::Of::seen_of_option) return nullptr;
  const Seen& seen = (curve.of == Curve::Of::seen ? choice.seen : choice.seen_of_option)[curve.index];
  return seen.kind == Seen::Kind::label ? &seen.labels : nullptr;
}

class LearnedPolicyReader {
 public:
  LearnedPolicyReader(const ChoiceInfo& choice, Diagnostics& warnings) : choice_(choice), warnings_(warnings) {
    network_.seen_per_option = static_cast<int>(choice.seen_of_option.size());
  }

  std::shared_ptr<const Policy> read(const Json& json) {
    for (const Json& part : members(json)) read_part(part);
    // The first unit is in the score already.
    for (int knot = 0; knot < network_.weights.knots.size(); ++knot) {
      network_.rows[network_.weights.first_row + knot].set(0, 0);
    }
    if (auto quick = unknown_.empty() ? quick_policy(network_) : nullptr) return quick;
    return std::make_shared<LearnedPolicy>(std::move(network_), std::move(unknown_));
  }

 private:
  static const std::vector<Json>& members(const Json& json) {
    if (!json.is(Json::Kind::object)) throw BadInput(json.text.place, "expected names and values in { }");
    return json.items;
  }

  void warn(const Json& json, std::string message) {
    warnings_.push_back({json.key_place(), std::move(message), Severity::warning});
  }

  void read_part(const Json& part) {
    const std::string& key = part.key.value;
    if (key == "pick") {
      network_.greedy = choice_of(part, {"weighted", "highest"}) == 1;
    } else if (key == "start") {
      network_.rows[0] = row(part);
    } else if (key == "sees") {
      for (const Json& seen : members(part)) read_seen(seen);
    } else if (key == "options") {
      read_options(part);
    } else if (key == "below_highest") {
      read_input(part, Curve{.of = Curve::Of::below_highest});
    } else if (key == "scripted") {
      read_scripted(part);
    } else if (key == "weights") {
      read_weights(part);
    } else {
      throw BadInput(
          part.key_place(),
          fmt::format("a learned policy has no key '{}'{}", key,
                      suggestion(key, {"pick", "start", "sees", "options", "below_highest", "scripted", "weights"})));
    }
  }

  Units row(const Json& json) {
    const Text text = text_of(json);
    std::istringstream words(text.value);
    Units units;
    int count = 0;
    for (std::string word; words >> word; ++count) {
      const std::optional<int> number = parse_whole_number(word);
      if (!number || count == Units::most) {
        throw BadInput(text.place, fmt::format("expected up to {} whole numbers, with spaces between", Units::most));
      }
      units.set(count, static_cast<float>(*number) * Network::grain);
    }
    network_.units = std::max(network_.units, count);
    return units;
  }

  // By value. Those that the input cannot have are left out.
  std::map<std::int32_t, Units> rows_that_fit(const Json& json, const std::vector<std::string>* labels) {
    std::map<std::int32_t, Units> rows;
    for (const Json& item : members(json)) {
      const Units units = row(item);
      if (labels == nullptr) {
        if (const std::optional<int> number = parse_whole_number(item.key.value)) rows[*number] = units;
      } else if (const std::string* label = find_label(*labels, item.key.value)) {
        rows[static_cast<std::int32_t>(label - labels->data())] = units;
      }
    }
    if (rows.size() > Knots::most) throw BadInput(json.key_place(), fmt::format("more than {} rows", Knots::most));
    return rows;
  }

  // Nothing if no row fits. A label that has no row gets the mean of the others.
  std::optional<Curve> read_curve(const Json& json, Curve curve) {
    const std::vector<std::string>* labels = curve_labels(curve, choice_);
    const std::map<std::int32_t, Units> rows = rows_that_fit(json, labels);
    if (rows.empty()) return std::nullopt;
    std::vector<std::int32_t> values;
    Units mean;
    for (const auto& [value, units] : rows) {
      values.push_back(value);
      mean.add(units, 1 / static_cast<float>(rows.size()));
    }
    curve.knots = labels == nullptr ? Knots(values) : Knots::for_labels(labels->size());
    curve = network_.with_rows(std::move(curve));
    for (int knot = 0; knot < curve.knots.size(); ++knot) {
      const auto found = rows.find(curve.knots.values()[knot]);
      network_.rows[curve.first_row + knot] = found == rows.end() ? mean : found->second;
    }
    return curve;
  }

  bool read_input(const Json& json, const Curve& input) {
    std::optional<Curve> curve = read_curve(json, input);
    if (curve) (input.of == Curve::Of::seen ? network_.shared : network_.own).push_back(std::move(*curve));
    return curve.has_value();
  }

  void read_seen(const Json& json) {
    for (const Curve::Of of : {Curve::Of::seen, Curve::Of::seen_of_option}) {
      const std::vector<Seen>& all = of == Curve::Of::seen ? choice_.seen : choice_.seen_of_option;
      const auto found = std::ranges::find(all, json.key.value, &Seen::name);
      if (found != all.end() && read_input(json, Curve{.of = of, .index = static_cast<int>(found - all.begin())}))
        return;
    }
    warn(json,
         fmt::format("the strategy goes by '{}', which the choice '{}' does not see as it did; it plays without it",
                     json.key.value, choice_.name));
  }

  void read_scripted(const Json& json) {
    if (choice_.sees_all && choice_.has_script) {
      read_input(json, Curve{.of = Curve::Of::scripted});
    } else {
      warn(json, fmt::format("the strategy goes by the script of '{}', which it is no longer told; it plays without it",
                             choice_.name));
    }
  }

  void read_weights(const Json& json) {
    if (!json.is(Json::Kind::object)) {
      network_.rows[1] = row(json);
    } else if (std::optional<Curve> curve = read_curve(json, Curve{})) {
      network_.weights = std::move(*curve);
    }
  }

  // A new figure or card can be judged by what is seen of it. A new label cannot, so it comes last.
  void read_options(const Json& json) {
    const bool fits = read_input(json, Curve{});
    if (choice_.among != ChoiceInfo::Among::labels) return;
    constexpr float last_resort = -1e9F;
    const std::map<std::int32_t, Units> known = rows_that_fit(json, &choice_.options);
    std::vector<std::string> names;
    for (std::int32_t option = 0; option < std::ssize(choice_.options); ++option) {
      if (known.contains(option)) continue;
      unknown_.resize(choice_.options.size());
      unknown_[option] = true;
      names.push_back(fmt::format("'{}'", choice_.options[option]));
      if (fits) network_.rows[network_.own.back().first_row + option].set(0, last_resort);
    }
    if (names.empty()) return;
    warn(json, fmt::format("the strategy was learned without {} among the options of '{}', and takes {} only when "
                           "nothing else is open",
                           listed_with_and(names), choice_.name, names.size() == 1 ? "it" : "them"));
  }

  const ChoiceInfo& choice_;
  Diagnostics& warnings_;
  Network network_;
  std::vector<bool> unknown_;
};

std::string units_text(const Units& row, int units) {
  std::string text;
  for (int unit = 0; unit < units; ++unit) {
    text += fmt::format("{}{}", unit == 0 ? "" : " ", std::llround(row.at(unit) / Network::grain));
  }
  return text;
}

nlohmann::ordered_json curve_json(const Network& network, const Curve& curve, const ChoiceInfo& choice) {
  const std::vector<std::string>* labels = curve_labels(curve, choice);
  nlohmann::ordered_json rows = nlohmann::ordered_json::object();
  for (int knot = 0; knot < curve.knots.size(); ++knot) {
    const std::int32_t value = curve.knots.values()[knot];
    rows[labels == nullptr ? std::to_string(value) : (*labels)[value]] =
        units_text(network.rows[curve.first_row + knot], network.units);
  }
  return rows;
}

}  // namespace

std::shared_ptr<const Policy> read_learned_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings) {
  return LearnedPolicyReader(choice, warnings).read(json);
}

nlohmann::ordered_json learned_policy_json(const Network& network, const ChoiceInfo& choice) {
  nlohmann::ordered_json json = {{"pick", network.greedy ? "highest" : "weighted"}};
  if (network.units > 1) json["start"] = units_text(network.rows[0], network.units);
  for (const Curve& curve : network.shared)
    json["sees"][choice.seen[curve.index].name] = curve_json(network, curve, choice);
  for (const Curve& curve : network.own) {
    const nlohmann::ordered_json rows = curve_json(network, curve, choice);
    if (curve.of == Curve::Of::seen_of_option) json["sees"][choice.seen_of_option[curve.index].name] = rows;
    if (curve.of == Curve::Of::option) json["options"] = rows;
    if (curve.of == Curve::Of::below_highest) json["below_highest"] = rows;
    if (curve.of == Curve::Of::scripted) json["scripted"] = rows;
  }
  if (network.units == 1) return json;
  if (network.weights.knots.size() == 1) {
    json["weights"] = units_text(network.rows[network.weights.first_row], network.units);
  } else {
    json["weights"] = curve_json(network, network.weights, choice);
  }
  return json;
}

}  // namespace sandtable::rules
