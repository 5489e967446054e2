// Makes and owns the nodes of the intermediate form. It folds what is constant, and tracks the range of every
// number, which is how tables know their throws and formulas can be tabulated.
#pragma once

#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "rules/compile/ir.hpp"
#include "rules/compile/layout.hpp"

namespace sandtable::rules {

class Builder {
 public:
  using Kind = Node::Kind;

  Ref make(Node node);
  Ref constant(int value, Type type = Type::number);
  Ref flag(bool value) { return constant(static_cast<int>(value), Type::flag); }
  Ref label(int id);
  Ref member(int number, Type type, bool somebody = true);
  Ref point(Point at);
  Ref nothing() { return sequence({}); }
  const Labels* label_set(Labels labels);

  // A new local that can hold whatever `like` can.
  Ref local(Ref like);
  Ref local(Type type, const Labels* labels = nullptr, bool somebody = false);
  // The value in a form that can be used many times; any work is added to `steps`.
  Ref hold(Ref value, Refs& steps);
  Ref declare(Ref local, Ref value = nullptr);
  Ref assign(Ref local, Ref value) { return effect(Kind::assign, 0, {local, value}); }

  Ref load(int offset, Ref index, Type type = Type::number, const Labels* labels = nullptr);
  Ref word(int offset, Type type = Type::number) { return load(offset, constant(0), type); }
  Ref set_word(int offset, Ref value) { return effect(Kind::store, offset, {constant(0), value}); }
  Ref effect(Kind kind, int k0, Refs parts, const Syntax* origin = nullptr);

  Ref arithmetic(Kind kind, Ref left, Ref right, const Syntax* origin = nullptr);
  Ref plus(Ref left, int right) { return arithmetic(Kind::add, left, constant(right)); }
  // values[key - first]. The key must lie in that range.
  Ref lookup(const std::vector<int>& values, int first, Ref key, Type type = Type::number);
  // Where those numbers begin in the data.
  int add_data(const std::vector<int>& values);
  // The same as lookup, in numbers that are there already.
  Ref lookup_in_data(int first, int size, Ref key);
  Ref by_label(Ref label, const std::function<int(int)>& value_of);
  Ref retyped(Ref value, Type type, const Labels* labels = nullptr);

  Ref between(Ref value, int low, int high);
  Ref at_most(Ref left, Ref right);
  Ref equal(Ref left, Ref right);
  Ref negation(Ref condition);
  Ref both(Ref left, Ref right) { return junction(Kind::both, left, right); }
  Ref either(Ref left, Ref right) { return junction(Kind::either, left, right); }

  Ref choose(Refs parts);
  Ref when(Ref condition, Ref body) { return choose({condition, body, nothing()}); }
  Ref cases(Ref index, Refs results);
  Ref sequence(Refs steps);
  Ref after(Refs steps, Ref value);
  Ref loop(Ref condition, Ref body);

  // Instructions that only compute, and those that throw dice or change something. The parts fill their registers.
  Ref query(const Instruction& instruction, Type type, Refs parts, const Syntax* origin = nullptr);
  Ref command(const Instruction& instruction, Type type, Refs parts, const Syntax* origin = nullptr);

  // The nodes made while one of these lasts are listed beside that rule.
  class Attribution {
   public:
    Attribution(Builder& build, const Syntax& rule) : build_(&build), outer_(std::exchange(build.rule_, &rule)) {}
    Attribution(const Attribution&) = delete;
    Attribution& operator=(const Attribution&) = delete;
    ~Attribution() { build_->rule_ = outer_; }

   private:
    Builder* build_;
    const Syntax* outer_;
  };

  [[nodiscard]] const std::vector<std::int32_t>& data() const { return data_; }
  [[nodiscard]] int locals() const { return locals_; }
  // In nodes, with look-ups counted by the memory that they take.
  [[nodiscard]] std::size_t size() const { return nodes_.size() + data_.size() / 16; }

 private:
  Ref junction(Kind kind, Ref left, Ref right);
  Ref joined(Kind kind, Refs parts, const Refs& results);

  std::deque<Node> nodes_;
  std::deque<Labels> label_sets_;
  std::vector<std::int32_t> data_;
  int locals_ = 0;
  const Syntax* rule_ = nullptr;
};

}  // namespace sandtable::rules
