// A learned network as one routine, with its inputs written out. It picks as rules/strategy/quick_network.cpp does.
#pragma once

#include <asmjit/x86.h>

#include <functional>
#include <vector>

#include "rules/compile/menu.hpp"
#include "rules/strategy/quick_network.hpp"

namespace sandtable::sim {

namespace x86 = asmjit::x86;

// The routine changes every register of the cache.
class NetworkWriter {
 public:
  // It takes random bits, unless the network is greedy, and gives the place of the option that it picks.
  static constexpr x86::Gpq bits = x86::r11, pick = x86::r10;

  // `heading` is the menu's first word.
  NetworkWriter(x86::Assembler& out, const rules::QuickNetwork& network, int heading, const rules::MenuLayout& menu)
      : out_(&out), network_(&network), heading_(heading), menu_(&menu) {}

  void write();

 private:
  void with_row(asmjit::InstId instruction, const x86::Xmm& row, const x86::Mem& other);
  void with_row(asmjit::InstId instruction, const x86::Xmm& row, const x86::Xmm& other);
  x86::Mem address_of(std::vector<rules::ShortRow> rows);
  x86::Mem row_of(const rules::InputRows& input);
  void add_row(const rules::InputRows& input, const x86::Mem& value, const x86::Xmm& sums);
  void weigh_units(const x86::Xmm& sums, const x86::Mem& weights);
  void add_up(const x86::Xmm& parts, const x86::Gpd& score);
  void find_weight(const x86::Gpq& weight);

  void for_each_option(const std::function<void()>& write_body);
  void sum_inputs_of_option();
  void score_each();
  void pick_by_weight();

  void find_fixed_rows();
  void weigh_label(int label, const x86::Xmm& sums);
  void pick_among_few();
  void take_highest_label();
  void draw_label();
  void find_lead_in_pair();
  void pick_in_pair();

  x86::Assembler* out_;
  const rules::QuickNetwork* network_;
  int heading_;
  const rules::MenuLayout* menu_;
  std::vector<std::function<void()>> out_of_line_;
};

}  // namespace sandtable::sim
