// Adds the operations on pools to the processor. For them the Host also supplies
//   PoolOutcome outcome(const PoolThrow&, std::uint64_t& stream_position, std::uint64_t dice_key, std::int64_t* keep)
#pragma once

#include "sim/engine/pools.hpp"
#include "sim/engine/processor.hpp"

namespace sandtable::sim {

template <typename Host>
class PoolProcessor : public Processor<Host> {
 public:
  PoolProcessor(const OperandReader& reader, Host host) : Processor<Host>(reader, host) {}

  using Processor<Host>::run;
  void run(op::roll_dice o) { this->reg(o.result) = roll_described(o, nullptr); }
  void run(op::roll_kept o) { roll_described(o, &this->reg(o.result)); }
  void run(op::reroll_kept o) { roll_described(o, &this->reg(o.result)); }
  void run(op::read_kept o) { this->reg(o.result) = read_kept(pool_throw(*this->program().code, o, this->frame())); }

 private:
  template <typename Operands>
  int roll_described(const Operands& o, std::int64_t* keep) {
    const PoolThrow asked = pool_throw(*this->program().code, o, this->frame());
    this->require(!asked.has_too_many_dice(), Fault::Kind::too_many_dice);
    this->require(!asked.has_impossible_die(), Fault::Kind::impossible_die);
    const PoolOutcome pool =
        this->host().outcome(asked, this->streams()[this->reg(o.thrower) + o.stream], this->status().dice_key, keep);
    this->require(keep == nullptr || pool.value <= rules::most_kept_faces, Fault::Kind::too_many_faces);
    this->require(this->host().add_checked(rules::dice_row, pool.thrown), Fault::Kind::overflow);
    return pool.value;
  }
};

}  // namespace sandtable::sim
