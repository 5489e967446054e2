#include "rules/compile/prices.hpp"

#include <fmt/format.h>

#include "rules/compile/bind/deployment.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {

std::vector<int> prices_in(const Rulebook& book, const ProfileSet& set, std::size_t column,
                           const std::vector<std::size_t>& rows) {
  Context context(book, false);
  number_entities(context);
  const auto bind_price = [&](const Profile& row) {
    const Syntax& written = tree(row.stats[column].value);
    const Ref label = profile_label(context, context.names.labels.declared(row.name), &set);
    const Ref price = read_stat(context, Scope{}, label, {&set, column}, written, Want::anything);
    if (!price->is_constant() || price->type != Type::number || price->value() < 0) {
      refuse(written, fmt::format("the price of '{}' must be known before play, and not below 0; write a number, or a "
                                  "formula of parameters and other columns",
                                  row.name));
    }
    return price;
  };
  std::vector<int> prices;
  for (const std::size_t row : rows) {
    const bool is_blank = !set.rows[row].stats[column].value;
    const Ref price = is_blank ? nullptr : context.attempt([&] { return bind_price(set.rows[row]); });
    prices.push_back(price == nullptr ? 0 : price->value());
  }
  if (!context.errors.empty()) throw BadInput(std::move(context.errors));
  return prices;
}

std::vector<int> figures_in(const Rulebook& book, const Army& army) {
  Context context(book, false);
  number_entities(context);
  std::vector<int> figures;
  figures.reserve(army.counts.size());
  for (const Army::Count& count : army.counts)
    figures.push_back(count.figures ? bind_figure_count(context, count.figures) : 0);
  return figures;
}

}  // namespace sandtable::rules
