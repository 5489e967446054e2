// Which registers still matter at each instruction. Games that differ only in the others are the same game.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/compile/code.hpp"

namespace sandtable::sim {

class Liveness {
 public:
  explicit Liveness(const rules::Code& code);

  // Those whose value, as this instruction begins, may yet be read. Never the zero register.
  const std::vector<int>& live_at(int instruction);
  // The instructions that read what this one writes.
  [[nodiscard]] std::vector<int> readers_of(int instruction) const;

 private:
  [[nodiscard]] std::vector<int> successors(int instruction) const;
  [[nodiscard]] bool is_live(int instruction, int reg) const;
  bool update(int instruction);

  const rules::Code* code_;
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
  std::vector<std::vector<int>> lists_;
  std::vector<bool> listed_;
};

}  // namespace sandtable::sim
