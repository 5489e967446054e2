#include "sim/engine/dice.hpp"

#include <algorithm>
#include <array>
#include <boost/random/uniform_int_distribution.hpp>
#include <limits>
#include <numeric>
#include <span>

#include "rules/formula/syntax.hpp"

namespace sandtable::sim {
namespace {

struct StreamEngine {
  using result_type = std::uint64_t;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() const { return next_bits(*position, game); }

  std::uint64_t* position;
  std::uint64_t game;
};

// Keeps the best `kept` of the values so far in order, with no branch on any of them.
template <int kept, typename NextValue>
int sum_of_best(int dice, const NextValue& next_value) {
  std::array<int, kept> best{};
  best.fill(-rules::most_faces);
  for (int die = 0; die < dice; ++die) {
    int value = next_value();
    for (int& held : best) {
      const int better = std::max(held, value);
      value += held - better;
      held = better;
    }
  }
  return std::accumulate(best.begin(), best.end(), 0);
}

template <typename NextValue>
int sum_of_highest(int dice, int kept, const NextValue& next_value) {
  if (kept == 1) return sum_of_best<1>(dice, next_value);
  if (kept == 2) return sum_of_best<2>(dice, next_value);
  if (kept == 3) return sum_of_best<3>(dice, next_value);
  std::array<int, rules::most_dice> values;  // NOLINT(*-member-init): too large to clear for every throw
  std::generate_n(values.begin(), dice, next_value);
  std::nth_element(values.begin(), values.begin() + dice - kept, values.begin() + dice);
  return std::accumulate(values.begin() + dice - kept, values.begin() + dice, 0);
}

template <typename NextFace>
int read_faces(int dice, rules::Pool reading, std::int64_t number, const NextFace& next_face) {
  using rules::Pool;
  int total = 0;
  if (reading == Pool::count_at_least || reading == Pool::count_at_most) {
    const std::int64_t least = reading == Pool::count_at_least ? number : number + 1;
    for (int die = 0; die < dice; ++die) total += static_cast<int>(next_face() >= least);
    return reading == Pool::count_at_least ? total : dice - total;
  }
  if (reading == Pool::sum || number >= dice) {
    for (int die = 0; die < dice; ++die) total += next_face();
    return total;
  }
  const int sign = reading == Pool::keep_highest ? 1 : -1;
  return sign *
         sum_of_highest(dice, static_cast<int>(std::max<std::int64_t>(number, 0)), [&] { return sign * next_face(); });
}

}  // namespace

int read_pool(std::span<const int> faces, rules::Pool reading, std::int64_t number) {
  auto next = faces.begin();
  return read_faces(static_cast<int>(faces.size()), reading, number, [&] { return *next++; });
}

[[gnu::flatten]] int throw_pool(std::uint64_t& position, std::uint64_t game, int dice, int faces, rules::Pool reading,
                                std::int64_t number) {
  std::uint64_t next = position;
  position += dice * stream_step;
  return read_faces(dice, reading, number, [&] {
    std::uint64_t bits = next_bits(next, game);
    return take_face(bits, faces);
  });
}

int draw_by_division(std::uint64_t& position, std::uint64_t game, int count) {
  StreamEngine engine{&position, game};
  return boost::random::uniform_int_distribution<int>(0, count - 1)(engine);
}

}  // namespace sandtable::sim
