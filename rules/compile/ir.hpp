// The typed intermediate form: a tree in which names are resolved, parameters folded, and values, tests and
// tables written out in place. Only lists of steps remain as procedures. Nodes are constant once built.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/compile/code.hpp"

namespace sandtable::rules {

struct Node;
using Ref = const Node*;
using Refs = std::vector<Ref>;
using Labels = std::vector<int>;

struct Node {
  enum class Kind : std::uint8_t {
    constant,  // k0; a point's y in k1
    local,     // number k0
    load,      // memory[k0 + parts[0]]
    add,
    subtract,
    multiply,
    divide,
    remainder,
    minimum,
    maximum,
    lookup,   // data[k0 + parts[0]], for the k2 keys from k1
    between,  // k0 <= parts[0] <= k1
    at_most,
    equal,
    negation,
    both,
    either,
    choose,     // condition, result, condition, result, ..., the result if none holds
    cases,      // parts[1 + parts[0]]
    sequence,   // its value is its last part's
    declare,    // the local parts[0], set to parts[1] if there is one, until the sequence ends
    assign,     // the local parts[0]
    store,      // memory[k0 + parts[0]] = parts[1]
    increase,   // memory[k0 + parts[0]] += parts[1]
    loop,       // while parts[0], parts[1]
    stop,       // leaves the procedure
    call,       // procedure k0
    count,      // adds parts[0] to counter k0, at the key whose indices are the other parts
    operation,  // `instruction`, whose registers are the parts in order; a branch's result is a local that it sets
  };

  Kind kind = Kind::constant;
  Type type = Type::nothing;
  bool pure = true;       // throws no dice and changes nothing outside itself
  bool somebody = false;  // a figure or side that cannot be nobody
  bool changes = false;   // a local that may be assigned to
  int low = -largest_number, high = largest_number;
  std::array<int, 3> k{};
  Instruction instruction;
  const Labels* labels = nullptr;  // all that a label can be
  const Syntax* origin = nullptr;  // for errors in play
  const Syntax* rule = nullptr;    // what was being bound, for the listing
  Refs parts;

  [[nodiscard]] bool is_constant() const { return kind == Kind::constant; }
  [[nodiscard]] bool is(Op code) const { return kind == Kind::operation && instruction.op == code; }
  [[nodiscard]] int value() const { return k[0]; }
};

struct Procedure {
  std::string name;
  Refs arguments;  // locals
  Ref body = nullptr;
  int steps = 0;  // as written, so that narration does not change what is inlined
};

// How a counter's key is made from its indices.
struct CounterLayout {
  std::vector<int> strides;
  int size = 1;  // 0 if it has no bound
};

}  // namespace sandtable::rules
