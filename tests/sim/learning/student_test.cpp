#include "sim/learning/student.hpp"

#include <doctest/doctest.h>

#include <array>

namespace sandtable::sim {
namespace {

TEST_CASE("a student's gradient is the slope of its scores") {
  rules::ChoiceInfo choice{.among = rules::ChoiceInfo::Among::cards, .options = {"a", "b", "c"}};
  choice.seen.resize(1);
  choice.seen_of_option.resize(1);
  const std::array<std::int32_t, 3> options{0, 1, 2};
  const std::array<float, 3> pulls{1, -0.25F, -0.75F};
  Records records;
  for (std::int32_t value = 0; value < 50; ++value) {
    const std::array<std::int32_t, 4> seen{value * value, value, 7 * value % 50, -value};
    const std::span all(seen);
    records.add({.options = options, .seen = all.first(1), .seen_of_options = all.last(3)}, 0, pulls, pulls);
  }
  const Student student(choice, inputs_met(choice, records), rules::Units::most, 1);
  const rules::Decision decision = records.decision(23);
  Student::Gradient gradient(student.network()->rows.size());
  student.add_gradient(decision, pulls, gradient);

  const auto pulled = [&](std::size_t row, int unit, float change) {
    rules::Network network = *student.network();
    network.rows[row].set(unit, network.rows[row].at(unit) + change);
    std::array<float, 3> scores{};
    std::array<float, 3> chances{};
    network.assess(decision, scores, chances);
    return scores[0] * pulls[0] + scores[1] * pulls[1] + scores[2] * pulls[2];
  };
  constexpr float change = 0.002F;
  int slopes = 0;
  for (std::size_t row = 0; row < gradient.size(); ++row) {
    for (int unit = 0; unit < rules::Units::most; ++unit) {
      const float slope = (pulled(row, unit, change) - pulled(row, unit, -change)) / (2 * change);
      CHECK(std::abs(gradient[row].at(unit) - slope) < 0.002);
      if (std::abs(slope) > 0.02) ++slopes;
    }
  }
  CHECK(slopes > 50);
}

}  // namespace
}  // namespace sandtable::sim
