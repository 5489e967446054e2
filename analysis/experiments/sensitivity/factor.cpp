#include "analysis/experiments/sensitivity/factor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using rules::Knob;

Factor factor_of(const rules::Rulebook& book, const Knob& knob, const std::vector<std::string>& values) {
  Factor factor{.name = knob.name, .about = knob.about, .basis = knob.basis, .today = knob.value};
  factor.column = knob.column;
  factor.labelled = !knob.labels.empty();
  if (values.empty()) {
    factor.source = knob.plausible ? Factor::Source::plausible : Factor::Source::usual;
    factor.range = usual_range(book, knob);
  } else {
    factor.source = Factor::Source::typed;
    factor.listed = values;
    // A value that the knob cannot take is the user's to mend, before any game is played.
    for (const std::string& end : {factor.from(), factor.to()})
      rules::with_settings(book, {{knob.name, end, "--vary"}});
  }
  return factor;
}

}  // namespace

std::string Factor::value_at(double share) const {
  const double count = listed.empty() ? range.high - range.low + 1 : static_cast<double>(listed.size());
  const double index = std::min(std::floor(share * count), count - 1);
  return listed.empty() ? rules::number_text(range.low + index) : listed[static_cast<std::size_t>(index)];
}

std::vector<Factor> list_factors(const rules::Rulebook& book, const std::vector<Vary>& named) {
  std::vector<Factor> factors;
  if (named.empty()) {
    for (const Knob& knob : printed_numbers(book)) factors.push_back(factor_of(book, knob, {}));
  }
  for (const Vary& vary : named) {
    const std::vector<Knob> knobs = knobs_named(book, vary.name);
    const std::string typed = "--vary " + rules::printable(vary.typed);
    if (vary.values.size() == 1) throw rules::BadInput(typed + ": an effect needs two ends; give LO:HI");
    if (knobs.size() > 1 && !vary.values.empty()) {
      throw rules::BadInput(fmt::format("{}: give a range to one band's top, such as {}, or none to the whole column",
                                        typed, rules::in_quotes(knobs.front().name)));
    }
    for (const Knob& knob : knobs) {
      if (std::ranges::find(factors, knob.name, &Factor::name) != factors.end()) {
        throw rules::BadInput(fmt::format("{}: {} is varied twice", typed, rules::in_quotes(knob.name)));
      }
      factors.push_back(factor_of(book, knob, vary.values));
    }
  }
  return factors;
}

std::vector<Factor> with_labels_paired(const std::vector<Factor>& factors) {
  std::vector<Factor> paired;
  for (const Factor& factor : factors) {
    if (!factor.labelled) paired.push_back(factor);
    for (std::size_t label = 1; factor.labelled && label < factor.listed.size(); ++label) {
      paired.emplace_back(factor).listed = {factor.listed.front(), factor.listed[label]};
    }
  }
  return paired;
}

Factor rival_factor(const std::string& file) {
  return {.name = std::filesystem::path(file).stem().string(),
          .about = "A rival reading of the rules",
          .basis = rules::Basis::assumed,
          .source = Factor::Source::rival,
          .today = "without",
          .listed = {"without", "with"},
          .rival_file = file};
}

}  // namespace sandtable::analysis
