#include <fmt/format.h>

#include <algorithm>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// In the order of block_keys().
constexpr std::array block_kinds = {Step::Kind::when, Step::Kind::repeat, Step::Kind::repeat_while,
                                    Step::Kind::for_each, Step::Kind::episode};

// "if" is looked for last, so that beside "for_each" it is the key that gets the blame.
std::size_t block_index(const Json& block) {
  std::vector<std::string> heads;
  for (std::size_t i = block_keys().size(); i-- > 0;) {
    if (block.find(block_keys()[i][0]) != nullptr) return i;
    heads.insert(heads.begin(), block_keys()[i][0]);
  }
  for (const Json& member : block.items) {
    if (closest(member.key.value, heads).empty()) continue;
    throw BadInput(member.key_place(),
                   "unknown key " + in_quotes(member.key.value) + suggestion(member.key.value, heads));
  }
  throw BadInput(block.text.place, R"(a block of steps needs "if", "repeat", "while", "for_each" or "episode")");
}

void check_block_keys(const Json& block, const std::vector<std::string>& keys, Faults& faults) {
  const std::size_t errors = faults.error_count();
  for (const Json& member : block.items) {
    if (std::find(keys.begin(), keys.end(), member.key.value) != keys.end()) continue;
    faults.error(member.key_place(), fmt::format("unknown key {} beside \"{}\"{}", in_quotes(member.key.value), keys[0],
                                                 suggestion(member.key.value, keys)));
  }
  if (errors == faults.error_count() && block.find(keys[1]) == nullptr) {
    faults.error(block.find(keys[0])->key_place(), fmt::format(R"("{}" needs "{}" beside it)", keys[0], keys[1]));
  }
}

Step read_block(const Json& block, Faults& faults) {
  const std::size_t index = block_index(block);
  const std::vector<std::string>& keys = block_keys()[index];
  check_block_keys(block, keys, faults);
  Step step{block_kinds.at(index)};
  if (const Json* body = block.find(keys[1])) step.body = read_steps(*body, faults);
  if (const Json* otherwise = block.find("else")) step.otherwise = read_steps(*otherwise, faults);
  if (const Json* order = block.find("order")) faults.attempt([&] { step.order = parse_order(text_of(*order)); });
  const Json& head = *block.find(keys[0]);
  if (step.kind == Step::Kind::episode) {
    step.episode = text_of(head);
  } else {
    step.head = step.kind == Step::Kind::for_each ? parse_group(text_of(head)) : formula_of(head);
  }
  return step;
}

void append_steps(const Json& json, Steps& steps, Faults& faults) {
  if (json.is(Json::Kind::list)) {
    for (const Json& item : json.items) append_steps(item, steps, faults);
  } else if (json.is(Json::Kind::object)) {
    faults.attempt([&] { steps.push_back(read_block(json, faults)); });
  } else if (json.is(Json::Kind::string)) {
    faults.attempt([&] { steps.push_back({Step::Kind::line, parse_step(json.text)}); });
  } else {
    faults.error(json.text.place, "expected a step in double quotes, or a list of steps, not " + json.text.value);
  }
}

}  // namespace

Steps read_steps(const Json& json, Faults& faults) {
  Steps steps;
  append_steps(json, steps, faults);
  return steps;
}

}  // namespace sandtable::rules
