#include "sim/native/x86/network_writer.hpp"

#include <array>
#include <bit>
#include <span>
#include <utility>

#include "sim/engine/game_state.hpp"
#include "sim/native/x86/register_cache.hpp"

namespace sandtable::sim {
namespace {

namespace scoring {
constexpr x86::Gpq option = x86::rsi, seen = x86::rdi, options = x86::r8, highest = x86::r9;
constexpr x86::Gpq total_weight = seen, lead = highest;
constexpr std::array of_few{option, seen, options, highest};  // a score, and then a weight, for each label
// Each is a row, with the register after it.
constexpr x86::Xmm common = x86::xmm0, sums = x86::xmm2, other_sums = x86::xmm4;
}  // namespace scoring

constexpr int row_shift = std::countr_zero(sizeof(rules::ShortRow));

x86::Xmm high_half(const x86::Xmm& row) { return x86::xmm(row.id() + 1); }

rules::ShortRow row_or_zeros(const rules::InputRows& input, int value) {
  return input.rows.empty() ? rules::ShortRow{} : input[value];
}

x86::Mem menu_word(int word) { return x86::dword_ptr(held::block, static_cast<int>(StateLayout::memory) + 4 * word); }

x86::Mem menu_word_of_option(int first) {
  x86::Mem word = menu_word(first);
  word.setIndex(scoring::option, 2);
  return word;
}

}  // namespace

void NetworkWriter::write() {
  with_row(x86::Inst::kIdMovdqa, scoring::common, address_of({network_->start}));
  for (const rules::InputRows& input : network_->shared)
    add_row(input, menu_word(menu_->seen + input.index), scoring::common);
  if (menu_->labels == 2) pick_in_pair();
  // To draw a label takes a register for each. Otherwise only the length of the code sets a limit.
  const std::ptrdiff_t few = network_->is_greedy() ? 12 : std::ssize(scoring::of_few);
  if (menu_->labels > 2 && menu_->labels <= few) pick_among_few();
  score_each();
  if (!network_->is_greedy()) pick_by_weight();
  out_->ret();
  for (const auto& write_later : out_of_line_) write_later();
}

void NetworkWriter::with_row(asmjit::InstId instruction, const x86::Xmm& row, const x86::Mem& other) {
  out_->emit(instruction, row, other);
  out_->emit(instruction, high_half(row), other.cloneAdjusted(sizeof(rules::ShortRow::Eight)));
}

void NetworkWriter::with_row(asmjit::InstId instruction, const x86::Xmm& row, const x86::Xmm& other) {
  out_->emit(instruction, row, other);
  out_->emit(instruction, high_half(row), high_half(other));
}

// Of a copy, after the code.
x86::Mem NetworkWriter::address_of(std::vector<rules::ShortRow> rows) {
  const asmjit::Label copy = out_->newLabel();
  out_of_line_.emplace_back([this, copy, rows = std::move(rows)] {
    out_->align(asmjit::AlignMode::kData, alignof(rules::ShortRow));
    out_->bind(copy);
    out_->embed(rows.data(), rows.size() * sizeof(rules::ShortRow));
  });
  return x86::ptr(copy);
}

// For the value in eax. One that has no row takes the nearest, out of line.
x86::Mem NetworkWriter::row_of(const rules::InputRows& input) {
  const asmjit::Label beyond = out_->newLabel();
  const asmjit::Label found = out_->newLabel();
  out_->sub(x86::eax, input.least);
  out_->cmp(x86::eax, input.rows.size());
  out_->jae(beyond);
  out_->bind(found);
  out_->shl(x86::eax, row_shift);
  out_->mov(x86::rcx, input.rows.data());
  out_of_line_.emplace_back([this, beyond, found, &input] {
    out_->bind(beyond);
    out_->add(x86::eax, input.least);
    out_->cmp(x86::eax, input.least);
    out_->mov(x86::eax, input.rows.size() - 1);
    out_->jge(found);
    out_->xor_(x86::eax, x86::eax);
    out_->jmp(found);
  });
  return x86::ptr(x86::rcx, x86::rax);
}

void NetworkWriter::add_row(const rules::InputRows& input, const x86::Mem& value, const x86::Xmm& sums) {
  out_->mov(x86::eax, value);
  with_row(x86::Inst::kIdPaddw, sums, row_of(input));
}

// From the sums to four parts of the score.
void NetworkWriter::weigh_units(const x86::Xmm& sums, const x86::Mem& weights) {
  with_row(x86::Inst::kIdPmaxsw, sums, address_of({rules::QuickNetwork::floor}));
  with_row(x86::Inst::kIdPmaddwd, sums, weights);
  out_->paddd(sums, high_half(sums));
}

// From those four parts to the score, in a register.
void NetworkWriter::add_up(const x86::Xmm& parts, const x86::Gpd& score) {
  for (const std::uint32_t lanes : {x86::shuffleImm(1, 0, 3, 2), x86::shuffleImm(2, 3, 0, 1)}) {
    out_->pshufd(high_half(parts), parts, lanes);
    out_->paddd(parts, high_half(parts));
  }
  out_->movd(score, parts);
}

// From the amount in ecx by which a score is below the highest. It changes rax too.
void NetworkWriter::find_weight(const x86::Gpq& weight) {
  constexpr std::uint32_t steps = rules::QuickNetwork::steps_in_point;
  out_->mov(weight.r32(), x86::ecx);
  out_->shr(weight.r32(), network_->step_bits);
  out_->and_(weight.r32(), steps - 1);
  out_->mov(x86::rax, rules::QuickNetwork::within_point.data());
  out_->mov(weight.r32(), x86::dword_ptr(x86::rax, weight, 2));
  out_->shr(x86::ecx, network_->step_bits + std::countr_zero(steps));
  out_->mov(x86::eax, 31);
  out_->cmp(x86::ecx, x86::eax);
  out_->cmova(x86::ecx, x86::eax);
  out_->shr(weight.r32(), x86::cl);
}

void NetworkWriter::for_each_option(const std::function<void()>& write_body) {
  const asmjit::Label next = out_->newLabel();
  out_->xor_(scoring::option.r32(), scoring::option.r32());
  out_->bind(next);
  write_body();
  out_->add(scoring::option, 1);
  out_->cmp(scoring::option, scoring::options);
  out_->jb(next);
}

// What is common comes last, as it is the last to be known.
void NetworkWriter::sum_inputs_of_option() {
  out_->lea(x86::rax, address_of({row_or_zeros(network_->scripted, 0)}));
  if (!network_->scripted.rows.empty()) {
    out_->lea(x86::rcx, address_of({network_->scripted[1]}));
    out_->cmp(menu_word(heading_ + rules::menu_scripted), scoring::option.r32());
    out_->cmove(x86::rax, x86::rcx);
  }
  with_row(x86::Inst::kIdMovdqa, scoring::sums, x86::ptr(x86::rax));
  for (const rules::InputRows& input : network_->own)
    add_row(input, x86::dword_ptr(scoring::seen, 4 * input.index), scoring::sums);
  if (!network_->by_option.rows.empty())
    add_row(network_->by_option, menu_word_of_option(menu_->options), scoring::sums);
  if (!network_->below_highest.rows.empty()) {
    out_->lea(x86::eax, x86::ptr(scoring::options, -1));
    out_->sub(x86::eax, scoring::option.r32());
    with_row(x86::Inst::kIdPaddw, scoring::sums, row_of(network_->below_highest));
  }
  with_row(x86::Inst::kIdPaddw, scoring::sums, scoring::common);
}

// A greedy network picks the first of the highest. Any other leaves its scores in the menu's weights, and a pick of 0.
void NetworkWriter::score_each() {
  out_->mov(scoring::options.r32(), menu_word(heading_ + rules::menu_options));
  out_->lea(scoring::seen, menu_word(menu_->of_options));
  out_->mov(scoring::highest.r32(), INT32_MIN);
  out_->xor_(pick.r32(), pick.r32());
  for_each_option([&] {
    sum_inputs_of_option();
    out_->mov(x86::eax, menu_word_of_option(menu_->options));
    weigh_units(scoring::sums, row_of(network_->weights));
    add_up(scoring::sums, x86::eax);
    if (!network_->is_greedy()) out_->mov(menu_word_of_option(menu_->weights), x86::eax);
    out_->cmp(x86::eax, scoring::highest.r32());
    out_->cmovg(scoring::highest.r32(), x86::eax);
    if (network_->is_greedy()) out_->cmovg(pick.r32(), scoring::option.r32());
    if (!network_->own.empty()) out_->add(scoring::seen, 4 * menu_->seen_of_each);
  });
}

// Each score becomes a weight. The pick is then the number of weights that can be taken from the mark in turn.
void NetworkWriter::pick_by_weight() {
  const x86::Mem weight = menu_word_of_option(menu_->weights);
  out_->xor_(scoring::total_weight.r32(), scoring::total_weight.r32());
  for_each_option([&] {
    out_->mov(x86::ecx, scoring::highest.r32());
    out_->sub(x86::ecx, weight);
    find_weight(x86::rdx);
    out_->add(scoring::total_weight, x86::rdx);
    out_->mov(weight, x86::edx);
  });
  out_->mov(x86::rax, scoring::total_weight);
  out_->mul(bits);
  for_each_option([&] {
    out_->mov(x86::eax, weight);
    out_->sub(x86::rdx, x86::rax);
    out_->bt(x86::rdx, 63);
    out_->sbb(pick.r32(), -1);
  });
}

// Where every label is open, what does not hang on what is seen is known beforehand: a row for each label and each
// place that the script may take, from -1. This puts the address of the first label's row in rdx.
void NetworkWriter::find_fixed_rows() {
  const int labels = menu_->labels;
  std::vector<rules::ShortRow> fixed;
  for (int scripted = -1; scripted < labels; ++scripted) {
    for (int label = 0; label < labels; ++label) {
      rules::ShortRow& row = fixed.emplace_back(row_or_zeros(network_->by_option, label));
      row += row_or_zeros(network_->below_highest, labels - 1 - label);
      row += row_or_zeros(network_->scripted, label == scripted ? 1 : 0);
    }
  }
  out_->lea(x86::rdx, address_of(std::move(fixed)).cloneAdjusted(labels << row_shift));
  if (network_->scripted.rows.empty()) return;
  out_->movsxd(x86::rax, menu_word(heading_ + rules::menu_scripted));
  out_->imul(x86::rax, x86::rax, labels << row_shift);
  out_->add(x86::rdx, x86::rax);
}

void NetworkWriter::weigh_label(int label, const x86::Xmm& sums) {
  with_row(x86::Inst::kIdMovdqa, sums, x86::ptr(x86::rdx, label << row_shift));
  for (const rules::InputRows& input : network_->own)
    add_row(input, menu_word(menu_->of_options + label * menu_->seen_of_each + input.index), sums);
  with_row(x86::Inst::kIdPaddw, sums, scoring::common);
  weigh_units(sums, address_of({network_->weights[label]}));
}

// As score_each and pick_by_weight, without loops or memory. If a label is closed, it goes on to the code that follows.
void NetworkWriter::pick_among_few() {
  const asmjit::Label some_closed = out_->newLabel();
  out_->cmp(menu_word(heading_ + rules::menu_options), menu_->labels);
  out_->jne(some_closed);
  find_fixed_rows();
  out_->xor_(pick.r32(), pick.r32());
  if (network_->is_greedy()) {
    take_highest_label();
  } else {
    draw_label();
  }
  out_->ret();
  out_->bind(some_closed);
}

void NetworkWriter::take_highest_label() {
  const x86::Gpd highest = scoring::highest.r32();
  for (int label = 0; label < menu_->labels; ++label) {
    weigh_label(label, scoring::sums);
    add_up(scoring::sums, label == 0 ? highest : x86::ecx);
    if (label == 0) continue;
    out_->mov(x86::eax, label);
    out_->cmp(x86::ecx, highest);
    out_->cmovg(highest, x86::ecx);
    out_->cmovg(pick.r32(), x86::eax);
  }
}

void NetworkWriter::draw_label() {
  const std::span scores = std::span(scoring::of_few).first(menu_->labels);
  const x86::Gpd highest = x86::edx;
  for (int label = 0; label < menu_->labels; ++label) {
    weigh_label(label, scoring::sums);
    add_up(scoring::sums, scores[label].r32());
  }
  out_->mov(highest, scores[0].r32());
  for (const x86::Gpq& score : scores.subspan(1)) {
    out_->cmp(score.r32(), highest);
    out_->cmovg(highest, score.r32());
  }
  // Each score becomes the sum of the weights so far.
  for (int label = 0; label < menu_->labels; ++label) {
    out_->mov(x86::ecx, highest);
    out_->sub(x86::ecx, scores[label].r32());
    find_weight(scores[label]);
    if (label > 0) out_->add(scores[label], scores[label - 1]);
  }
  out_->mov(x86::rax, scores.back());
  out_->mul(bits);
  for (const x86::Gpq& so_far : scores.first(scores.size() - 1)) {
    out_->cmp(x86::rdx, so_far);
    out_->sbb(pick.r32(), -1);
  }
}

// The first option's score less the second's, with the flags of that subtraction. Of two labels, both are open
// whenever anybody is asked.
void NetworkWriter::find_lead_in_pair() {
  const std::array sums{scoring::sums, scoring::other_sums};
  find_fixed_rows();
  for (const int label : {0, 1}) weigh_label(label, sums[label]);
  const x86::Xmm rest = high_half(sums[0]);
  out_->movdqa(rest, sums[0]);
  out_->punpckldq(sums[0], sums[1]);
  out_->punpckhdq(rest, sums[1]);
  out_->paddd(sums[0], rest);
  out_->pshufd(rest, sums[0], x86::shuffleImm(1, 0, 3, 2));
  out_->paddd(sums[0], rest);
  out_->movq(x86::rax, sums[0]);
  out_->movsxd(scoring::lead, x86::eax);
  out_->sar(x86::rax, 32);
  out_->sub(scoring::lead, x86::rax);
}

// The quickest games turn on a choice of two, where what costs most is the wait for the answer. So the random bits
// become the lead that is needed while the scores are still being added, and the answer is a branch, which the
// processor guesses. The top bits settle all but the closest cases, and those go on to the code that follows.
void NetworkWriter::pick_in_pair() {
  constexpr unsigned top_bits = 8;
  const asmjit::Label not_first = out_->newLabel();
  const asmjit::Label too_close = out_->newLabel();
  const x86::Mem least_needed = x86::qword_ptr(x86::rcx, x86::rdx, 3);
  find_lead_in_pair();
  if (!network_->is_greedy()) {
    const asmjit::Label needs = out_->newLabel();
    out_of_line_.emplace_back([this, needs] {
      out_->align(asmjit::AlignMode::kData, sizeof(std::int64_t));
      out_->bind(needs);
      for (std::uint64_t top = 0; top < 1U << top_bits; ++top)
        out_->embedInt64(network_->least_lead(top << (64 - top_bits)));
      out_->embedInt64(network_->least_lead(UINT64_MAX));
    });
    out_->mov(x86::rdx, bits);
    out_->shr(x86::rdx, 64 - top_bits);
    out_->lea(x86::rcx, x86::ptr(needs));
    out_->cmp(scoring::lead, least_needed.cloneAdjusted(sizeof(std::int64_t)));
  }
  out_->jl(not_first);
  out_->xor_(pick.r32(), pick.r32());
  out_->ret();
  out_->bind(not_first);
  if (!network_->is_greedy()) {
    out_->cmp(scoring::lead, least_needed);
    out_->jge(too_close);
  }
  out_->mov(pick.r32(), 1);
  out_->ret();
  out_->bind(too_close);
}

}  // namespace sandtable::sim
