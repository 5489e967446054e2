#include "sim/engine/menus.hpp"

#include <algorithm>
#include <bit>

namespace sandtable::sim {

std::size_t table_size(const rules::Code& code, const std::int32_t* memory) {
  const rules::MenuTable& menus = code.menus;
  return menus.first_local(code.entities.figures) + memory[menus.first + rules::menu_locals];
}

rules::Decision read_menu(const rules::Code& code, const std::int32_t* memory, const Point* points, int choice,
                          std::int32_t* table) {
  const rules::MenuTable& menus = code.menus;
  const rules::MenuLayout& layout = menus.choices[choice];
  const std::int32_t* heading = memory + menus.first;
  const auto options = static_cast<std::size_t>(heading[rules::menu_options]);
  rules::Decision decision{.choice = choice,
                           .side = heading[rules::menu_side],
                           .options = {memory + layout.options, options},
                           .seen = {memory + layout.seen, memory + layout.locals},
                           .seen_of_options = {memory + layout.of_options, options * layout.seen_of_each},
                           .scripted = heading[rules::menu_scripted]};
  if (!layout.sees_all) return decision;
  decision.turn = memory[code.words.turn];
  if (table == nullptr) return decision;
  std::int32_t* end = table;
  for (const int word : menus.table_words) *end++ = memory[word];
  for (int figure = 0; menus.table_has_positions && figure < code.entities.figures; ++figure) {
    *end++ = std::bit_cast<std::int32_t>(points[figure].x + 0.0F);
    *end++ = std::bit_cast<std::int32_t>(points[figure].y + 0.0F);
  }
  decision.table = {table, std::copy_n(memory + layout.locals, heading[rules::menu_locals], end)};
  return decision;
}

[[gnu::flatten]] int consult_policy(const rules::Code& code, std::int32_t* memory, const Point* points, int choice,
                                    const rules::Policy& policy, std::uint64_t luck) {
  const rules::MenuLayout& layout = code.menus.choices[choice];
  std::int32_t* const table = layout.sees_all && policy.reads_table() ? memory + code.menus.table : nullptr;
  const rules::Decision decision = read_menu(code, memory, points, choice, table);
  const std::span weights(reinterpret_cast<std::uint32_t*>(memory + layout.weights), decision.options.size());
  return policy.pick(decision, weights, luck);
}

}  // namespace sandtable::sim
