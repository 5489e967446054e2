#include "analysis/experiments/contrast.hpp"

#include <set>

namespace sandtable::analysis {

Estimate estimate_named(const rules::Program& program, std::string_view name, Evidence evidence) {
  const std::optional<Quantity> quantity = quantity_named(program.plan, name);
  return quantity ? estimate(program.plan, *quantity, evidence) : Estimate{};
}

std::vector<std::string> names_of(const std::vector<Quantity>& quantities) {
  std::vector<std::string> names;
  names.reserve(quantities.size());
  for (const Quantity& quantity : quantities) names.push_back(quantity.name);
  return names;
}

Contrast::Contrast(const rules::Program& base, const rules::Program& variant, const std::vector<std::string>& names)
    : base_(&base), variant_(&variant) {
  std::set<sim::RowPair> products;
  for (const std::string& name : names) {
    const auto& of_base = in_base_.emplace_back(quantity_named(base.plan, name));
    const auto& of_variant = in_variant_.emplace_back(quantity_named(variant.plan, name));
    if (!of_base || !of_variant) continue;
    for (const sim::RowPair& pair : products_needed(*of_base, *of_variant)) products.insert(pair);
  }
  products_.assign(products.begin(), products.end());
}

sim::PairedTally Contrast::play(sim::Runner& runner, sim::Games games) const {
  return runner.play(*base_, *variant_, products_, games);
}

std::vector<Difference> Contrast::differences(const sim::PairedTally& tally) const {
  std::vector<Difference> found(in_base_.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (in_base_[i] && in_variant_[i]) {
      found[i] = estimate_difference(base_->plan, *in_base_[i], variant_->plan, *in_variant_[i], tally);
    } else if (in_base_[i]) {
      found[i].base = estimate(base_->plan, *in_base_[i], tally.base);
    } else if (in_variant_[i]) {
      found[i].variant = estimate(variant_->plan, *in_variant_[i], tally.variant);
    }
  }
  return found;
}

}  // namespace sandtable::analysis
