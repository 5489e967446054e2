// Reading the menu that the bytecode has written for a choice, and putting it to a policy or a caller.
#pragma once

#include <cstdint>
#include <span>

#include "rules/strategy/choice.hpp"
#include "sim/engine/loaded_program.hpp"

namespace sandtable::sim {

// Answers for the open sides of sampled games.
class Asker {
 public:
  Asker() = default;
  Asker(const Asker&) = delete;
  Asker& operator=(const Asker&) = delete;
  virtual ~Asker() = default;

  virtual int ask(int choice, std::uint64_t luck) = 0;
  virtual void tell(int choice, std::int32_t option) = 0;
};

// The decision points into the memory. Its table is put together in `table`, if that is given and he sees all.
rules::Decision read_menu(const rules::Code& code, const std::int32_t* memory, const Point* points, int choice,
                          std::int32_t* table = nullptr);
// The room that `table` needs.
std::size_t table_size(const rules::Code& code, const std::int32_t* memory);

// The place of the option that the policy takes, or rules::follow_script.
[[gnu::noinline]] int consult_policy(const rules::Code& code, std::int32_t* memory, const Point* points, int choice,
                                     const rules::Policy& policy, std::uint64_t luck);

// Calls visit(word) for all that is written in the menu. A count is visited before what it counts.
template <typename Word, typename Visit>
void visit_menu(const rules::MenuTable& menus, Word* memory, const Visit& visit) {
  const auto visit_all = [&](int first, int count) {
    for (int word = first; word < first + count; ++word) visit(memory[word]);
  };
  visit_all(menus.first, rules::menu_heading);
  const Word* heading = memory + menus.first;
  const rules::MenuLayout& layout = menus.choices[heading[rules::menu_choice]];
  visit_all(layout.seen, layout.locals - layout.seen + heading[rules::menu_locals]);
  visit_all(layout.options, heading[rules::menu_options]);
  visit_all(layout.of_options, heading[rules::menu_options] * layout.seen_of_each);
}

}  // namespace sandtable::sim
