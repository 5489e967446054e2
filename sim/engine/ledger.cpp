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

template <typename Row>
std::int32_t small_product(const Row& left, const Row& right) {
  std::int32_t total = 0;
  for (int lane = 0; lane < Ledger::lanes; ++lane) total += left[lane] * right[lane];
  return total;
}

// Eight small counts add up within 16 bits.
template <typename Row>
std::int32_t small_sum(const Row& row) {
  FourInts pairs{};
  for (int lane = 0; lane < Ledger::lanes; lane += 8)
    pairs += four_from(reinterpret_cast<const std::int32_t*>(&row[lane]));
  return sum_of((pairs & 0xffff) + (pairs >> 16));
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
  // An odd number of cache lines, so that the lanes do not all compete for the same few.
  const std::size_t room = (((rows + rows / 8 + 16) / 16) | 1U) * 16;
  std::vector<std::int32_t> wider(room * lanes);
  for (std::size_t game = 0; game < lanes && room_ > 0; ++game)
    std::copy_n(&by_game_[game * room_], room_, &wider[game * room]);
  by_game_ = std::move(wider);
  room_ = room;
}

// Four rows of eight games at a time, with two games in each 32 bits.
void Ledger::pack_rows() {
  const std::size_t rows = (index_.ids().size() + 3) / 4 * 4;
  packed_.resize(rows);
  sizes_.resize(rows);
  const std::size_t room = room_;
  for (std::size_t row = 0; row < rows; row += 4) {
    const std::int32_t* counts = &by_game_[row];
    Packed* packed = &packed_[row];
    FourInts bits{};
    const auto next_pair = [&] {
      const FourInts low = four_from(counts);
      const FourInts high = four_from(counts + room);
      counts += 2 * room;
      bits |= low | high;
      return low | (high << 16);
    };
    for (std::size_t game = 0; game < lanes; game += 8) {
      const auto [first, second, third, fourth] = transposed({next_pair(), next_pair(), next_pair(), next_pair()});
      std::memcpy(&packed[0][game], &first, sizeof first);
      std::memcpy(&packed[1][game], &second, sizeof second);
      std::memcpy(&packed[2][game], &third, sizeof third);
      std::memcpy(&packed[3][game], &fourth, sizeof fourth);
    }
    for (int at = 0; at < 4; ++at) {
      const auto any = static_cast<std::uint32_t>(bits[at]);
      sizes_[row + at] = any == 0 ? Size::zero : any < small_count ? Size::small : Size::large;
    }
  }
}

void Ledger::add_large_counts(int row) {
  std::int64_t sum = 0;
  std::int64_t below_zero = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    const std::int32_t count = by_game_[lane * room_ + row];
    sum += count;
    below_zero -= std::min(count, 0);
  }
  sums_[row].sum += sum;
  sums_[row].squares += product(row, *this, row);
  sums_[row].below_zero += below_zero;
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
  pack_rows();
  const int rows = static_cast<int>(index_.ids().size());
  sums_.resize(rows);
  for (int number = 1; number < rows; ++number) {
    if (sizes_[number] == Size::large) add_large_counts(number);
    if (sizes_[number] != Size::small) continue;
    sums_[number].sum += small_sum(packed_[number]);
    sums_[number].squares += small_product(packed_[number], packed_[number]);
  }
  for (Product& pair : products_) {
    const auto [least, most] = std::minmax(sizes_[pair.top], sizes_[pair.bottom]);
    if (least == Size::zero) continue;
    pair.total += most == Size::small ? small_product(packed_[pair.top], packed_[pair.bottom])
                                      : product(pair.top, *this, pair.bottom);
  }
  games_ += games;
  discard_batch();
}

void Ledger::discard_batch() { std::ranges::fill(by_game_, 0); }

void Ledger::discard_game(int game) { std::fill_n(lane(game), room_, 0); }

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
