#include "sim/engine/ledger.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "rules/compile/code.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {
namespace {

// Below this, a batch's products add up within 32 bits.
constexpr std::uint32_t small_count = 1U << 12U;

template <typename Total, typename Row>
Total sum_of_products(const Row& left, const Row& right) {
  Total total = 0;
  for (int lane = 0; lane < Ledger::lanes; ++lane) total += static_cast<Total>(left[lane]) * right[lane];
  return total;
}

template <typename Total, typename Row>
Total sum_of(const Row& row) {
  Total total = 0;
  for (int lane = 0; lane < Ledger::lanes; ++lane) total += row[lane];
  return total;
}

}  // namespace

Ledger::Ledger(const rules::Program& program)
    : plan_(&program.plan), series_by_top_(plan_->counters), index_(program.code->fixed_rows, plan_->counters) {
  for (int series = 0; series < std::ssize(plan_->series); ++series)
    series_by_top_[plan_->series[series].top].push_back(series);
  const int fixed = static_cast<int>(index_.ids().size());
  make_room();
  for (int number = 1; number < fixed; ++number) pair_with_divisors(number);
}

int Ledger::row(RowId id) {
  if (const int found = index_.find(id); found != 0 || index_.ids().size() >= RowIndex::most_rows) return found;
  const int number = index_.add(id);
  if (index_.ids().size() > room_) make_room();
  pair_with_divisors(number);
  return number;
}

void Ledger::make_room() {
  const std::size_t rows = index_.ids().size();
  const std::size_t room = (rows + rows / 8 + 16) / 16 * 16;
  std::vector<std::int32_t> wider(room * lanes);
  for (std::size_t game = 0; game < lanes && room_ > 0; ++game)
    std::copy_n(&by_game_[game * room_], room_, &wider[game * room]);
  by_game_ = std::move(wider);
  room_ = room;
}

// Four rows of four games at a time.
void Ledger::transpose() {
  const std::size_t rows = index_.ids().size();
  counts_.resize((rows + 3) / 4 * 4);
  for (std::size_t row = 0; row < rows; row += 4) {
    for (std::size_t game = 0; game < lanes; game += 4) {
      std::array<FourInts, 4> square{};
      for (std::size_t at = 0; at < 4; ++at)
        std::memcpy(&square[at], &by_game_[(game + at) * room_ + row], sizeof(FourInts));
      square = transposed(square);
      for (std::size_t at = 0; at < 4; ++at) std::memcpy(&counts_[row + at][game], &square[at], sizeof(FourInts));
    }
  }
}

void Ledger::pair_with_divisors(int top) {
  const RowId id = index_.ids()[top];
  std::vector<int> bottoms;
  for (const int series : series_by_top_[id.counter]) {
    const int bottom = row(rules::bottom_row(plan_->series[series], id.key));
    if (bottom != 0 && std::ranges::find(bottoms, bottom) == bottoms.end()) bottoms.push_back(bottom);
  }
  for (const int bottom : bottoms) products_.push_back({top, bottom});
}

Wide Ledger::product(int row, const Ledger& other, int other_row) const {
  if (row == 0 || other_row == 0) return 0;
  Wide total = 0;
  for (int lane = 0; lane < lanes; ++lane)
    total += std::int64_t{by_game_[lane * room_ + row]} * other.by_game_[lane * other.room_ + other_row];
  return total;
}

void Ledger::close_batch(int games) {
  transpose();
  const std::size_t rows = index_.ids().size();
  packed_.resize(rows);
  sizes_.resize(rows);
  sums_.resize(rows);
  for (std::size_t number = 1; number < rows; ++number) {
    const auto& counts = counts_[number];
    std::uint32_t bits = 0;
    for (int lane = 0; lane < lanes; ++lane) bits |= static_cast<std::uint32_t>(counts[lane]);
    sizes_[number] = bits == 0 ? Size::zero : bits < small_count ? Size::small : Size::large;
    if (bits == 0) continue;
    auto& packed = packed_[number];
    for (int lane = 0; lane < lanes; ++lane) packed[lane] = static_cast<std::int16_t>(counts[lane]);
    const bool small = bits < small_count;
    sums_[number].sum += small ? sum_of<std::int32_t>(counts) : sum_of<std::int64_t>(counts);
    sums_[number].squares +=
        small ? sum_of_products<std::int32_t>(packed, packed) : sum_of_products<Wide>(counts, counts);
  }
  for (Product& product : products_) {
    const auto [least, most] = std::minmax(sizes_[product.top], sizes_[product.bottom]);
    if (least == Size::zero) continue;
    product.total += most == Size::small ? sum_of_products<std::int32_t>(packed_[product.top], packed_[product.bottom])
                                         : sum_of_products<Wide>(counts_[product.top], counts_[product.bottom]);
  }
  games_ += games;
  discard_batch();
}

void Ledger::discard_batch() { std::ranges::fill(by_game_, 0); }

void Ledger::discard_first_game() { std::fill_n(by_game_.begin(), room_, 0); }

Tally Ledger::take() {
  Tally tally{.games = std::exchange(games_, 0)};
  const auto& ids = index_.ids();
  for (std::size_t number = 1; number < sums_.size(); ++number) {
    if (sums_[number].squares != 0)
      tally.rows.emplace_hint(tally.rows.end(), ids[number], std::exchange(sums_[number], {}));
  }
  for (Product& product : products_) {
    if (product.total != 0)
      tally.products.emplace_hint(tally.products.end(), RowPair(ids[product.top], ids[product.bottom]),
                                  std::exchange(product.total, 0));
  }
  return tally;
}

}  // namespace sandtable::sim
