#include "cli/army_options.hpp"

#include "cli/shared_options.hpp"

namespace sandtable::cli {

Options army_options() {
  return {{"among", name_value("ATTRIBUTE"),
           "The attribute that the armies go by, such as kind; needed only if they have several"},
          {"budget", count_value("N", 1, 100'000'000),
           "The points that each army may spend (default: the cost of the dearer of today's armies)"},
          {"only", name_value("LIST"), "Use only these profiles, as in militia,veterans", true}};
}

analysis::ArmyList army_list(Invocation& call) {
  return {load_rules(call), call.arguments().text("among"), call.arguments().list("only")};
}

int army_budget(const Invocation& call, const analysis::ArmyList& list) {
  const std::optional<std::uint64_t> asked = call.arguments().count("budget");
  return list.budget(asked ? std::optional(static_cast<int>(*asked)) : std::nullopt);
}

}  // namespace sandtable::cli
