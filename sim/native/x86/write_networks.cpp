// Consulting a learned strategy, as rules/strategy/quick_network.cpp does. Each network is one routine, with its
// inputs written out.
#include <bit>
#include <vector>

#include "rules/strategy/quick_network.hpp"
#include "sim/native/x86/translator.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

// While a network is consulted, the cache is empty and its registers are these.
namespace scoring {
constexpr x86::Gpq option = x86::rsi, seen = x86::rdi, options = x86::r8, highest = x86::r9, best = x86::r10,
                   bits = x86::r11;
constexpr x86::Xmm common = x86::xmm0, sums = x86::xmm2, floor = x86::xmm4;  // each a row, with the register after it
}  // namespace scoring

x86::Mem menu_word(int word) { return x86::dword_ptr(held::block, static_cast<int>(StateLayout::memory) + 4 * word); }

x86::Mem menu_word_of_option(int first) {
  x86::Mem word = menu_word(first);
  word.setIndex(scoring::option, 2);
  return word;
}

int pick_by_scores(const rules::QuickNetwork& network, std::uint32_t* scores, std::size_t count, std::uint64_t bits) {
  network.turn_scores_into_weights({scores, count});
  return rules::pick_by_weight({scores, count}, bits);
}

// Its routine leaves the scores in the menu's weights, and the place of the first of the highest in scoring::best.
class NetworkWriter {
 public:
  NetworkWriter(x86::Assembler& out, const rules::QuickNetwork& network) : out_(&out), network_(&network) {}

  void write(int heading, const rules::MenuLayout& menu) {
    out_->mov(x86::rax, &network_->start);
    with_row(x86::Inst::kIdMovdqa, scoring::common);
    for (const rules::InputRows& input : network_->shared)
      add_row(input, menu_word(menu.seen + input.index), scoring::common);
    out_->mov(x86::rax, &rules::QuickNetwork::floor);
    with_row(x86::Inst::kIdMovdqa, scoring::floor);
    out_->mov(scoring::options.r32(), menu_word(heading + rules::menu_options));
    out_->lea(scoring::seen, menu_word(menu.of_options));
    out_->mov(scoring::highest.r32(), INT32_MIN);
    out_->xor_(scoring::best.r32(), scoring::best.r32());
    out_->xor_(scoring::option.r32(), scoring::option.r32());
    const asmjit::Label next = out_->newLabel();
    out_->bind(next);
    sum_inputs(heading, menu);
    score(menu);
    out_->add(scoring::seen, 4 * menu.seen_of_each);
    out_->add(scoring::option, 1);
    out_->cmp(scoring::option, scoring::options);
    out_->jb(next);
    out_->ret();
    for (const Beyond& beyond : beyond_) {
      out_->bind(beyond.start);
      out_->sar(x86::rax, 63);
      out_->not_(x86::rax);
      out_->and_(x86::rax, beyond.last_row);
      out_->jmp(beyond.back);
    }
  }

 private:
  // Out of line: takes the nearest row for a value that has none.
  struct Beyond {
    asmjit::Label start, back;
    std::size_t last_row = 0;
  };

  static x86::Xmm high_half(const x86::Xmm& row) { return x86::xmm(row.id() + 1); }

  void with_row(asmjit::InstId instruction, const x86::Xmm& row) {
    out_->emit(instruction, row, x86::xmmword_ptr(x86::rax));
    out_->emit(instruction, high_half(row), x86::xmmword_ptr(x86::rax, 16));
  }

  void with_row(asmjit::InstId instruction, const x86::Xmm& row, const x86::Xmm& other) {
    out_->emit(instruction, row, other);
    out_->emit(instruction, high_half(row), high_half(other));
  }

  // From a value in rax to its row's address.
  void find_row(const rules::InputRows& input) {
    const Beyond& beyond = beyond_.emplace_back(Beyond{out_->newLabel(), out_->newLabel(), input.rows.size() - 1});
    if (input.least == static_cast<std::int32_t>(input.least)) {
      out_->sub(x86::rax, input.least);
    } else {
      out_->mov(x86::rcx, input.least);
      out_->sub(x86::rax, x86::rcx);
    }
    out_->cmp(x86::rax, beyond.last_row);
    out_->ja(beyond.start);
    out_->bind(beyond.back);
    out_->shl(x86::rax, std::countr_zero(sizeof(rules::ShortRow)));
    out_->mov(x86::rcx, input.rows.data());
    out_->add(x86::rax, x86::rcx);
  }

  void add_row(const rules::InputRows& input, const x86::Xmm& sums) {
    find_row(input);
    with_row(x86::Inst::kIdPaddw, sums);
  }

  void add_row(const rules::InputRows& input, const x86::Mem& value, const x86::Xmm& sums) {
    out_->movsxd(x86::rax, value);
    add_row(input, sums);
  }

  void sum_inputs(int heading, const rules::MenuLayout& menu) {
    with_row(x86::Inst::kIdMovdqa, scoring::sums, scoring::common);
    for (const rules::InputRows& input : network_->own)
      add_row(input, x86::dword_ptr(scoring::seen, 4 * input.index), scoring::sums);
    if (!network_->by_option.rows.empty())
      add_row(network_->by_option, menu_word_of_option(menu.options), scoring::sums);
    if (!network_->below_highest.rows.empty()) {
      out_->lea(x86::rax, x86::ptr(scoring::options, -1));
      out_->sub(x86::rax, scoring::option);
      add_row(network_->below_highest, scoring::sums);
    }
    if (!network_->scripted.rows.empty()) {
      out_->xor_(x86::eax, x86::eax);
      out_->cmp(menu_word(heading + rules::menu_scripted), scoring::option.r32());
      out_->sete(x86::al);
      add_row(network_->scripted, scoring::sums);
    }
  }

  void score(const rules::MenuLayout& menu) {
    const x86::Xmm& total = scoring::sums;
    const x86::Xmm rest = high_half(total);
    with_row(x86::Inst::kIdPmaxsw, total, scoring::floor);
    out_->movsxd(x86::rax, menu_word_of_option(menu.options));
    find_row(network_->weights);
    with_row(x86::Inst::kIdPmaddwd, total);
    for (const std::uint32_t lanes : {x86::shuffleImm(1, 0, 3, 2), x86::shuffleImm(2, 3, 0, 1)}) {
      out_->paddd(total, rest);
      out_->pshufd(rest, total, lanes);
    }
    out_->paddd(total, rest);
    out_->movd(x86::eax, total);
    out_->mov(menu_word_of_option(menu.weights), x86::eax);
    out_->cmp(x86::eax, scoring::highest.r32());
    out_->cmovg(scoring::highest.r32(), x86::eax);
    out_->cmovg(scoring::best.r32(), scoring::option.r32());
  }

  x86::Assembler* out_;
  const rules::QuickNetwork* network_;
  std::vector<Beyond> beyond_;
};

}  // namespace

asmjit::Label Translator::network_routine(int policy, const rules::MenuLayout& menu) {
  const auto [entry, fresh] = networks_.try_emplace(policy);
  if (!fresh) return entry->second;
  entry->second = out_.newLabel();
  out_of_line_.emplace_back([this, start = entry->second, policy, &menu] {
    const rules::MenuTable& menus = program_->code->menus;
    out_.bind(start);
    NetworkWriter(out_, *menus.policies[policy]->quick_network()).write(menus.first, menu);
  });
  return entry->second;
}

bool Translator::write(op::consult o) {
  const rules::MenuTable& menus = program_->code->menus;
  const rules::MenuLayout& menu = menus.choices[o.choice];
  const x86::Mem position = x86::qword_ptr(x86::rcx);
  const asmjit::Label done = out_.newLabel();
  cache_.read_into(x86::rax, o.policy);
  out_.lea(x86::rcx, stream(o.thrower, o.stream, x86::rcx));
  cache_.spill(at_);
  for (const int policy : menu.policies) {
    const rules::QuickNetwork* network = menus.policies[policy]->quick_network();
    if (network == nullptr) continue;
    const asmjit::Label other = out_.newLabel();
    out_.cmp(x86::eax, policy);
    out_.jne(other);
    if (network->is_greedy()) {
      out_.mov(x86::rax, constant(stream_step));
      out_.add(position, x86::rax);
      out_.call(network_routine(policy, menu));
    } else {
      draw_bits(position);
      out_.mov(scoring::bits, x86::rax);
      out_.call(network_routine(policy, menu));
      out_.mov(x86::rdi, network);
      out_.lea(x86::rsi, menu_word(menu.weights));
      out_.mov(x86::rdx, scoring::options);
      out_.mov(x86::rcx, scoring::bits);
      write_call(out_, constant(entry_of<pick_by_scores>()));
      out_.mov(scoring::best.r32(), x86::eax);
    }
    out_.mov(RegisterCache::in_frame(o.result), scoring::best);
    out_.jmp(done);
    out_.bind(other);
  }
  call_operation(here());
  out_.bind(done);
  return true;
}

}  // namespace sandtable::sim
