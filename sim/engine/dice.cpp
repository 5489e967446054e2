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

}  // namespace

int read_pool(std::span<int> faces, rules::Pool pool, std::int64_t number) {
  using rules::Pool;
  if (pool == Pool::count_at_least || pool == Pool::count_at_most) {
    return static_cast<int>(std::ranges::count_if(
        faces, [&](int face) { return pool == Pool::count_at_least ? face >= number : face <= number; }));
  }
  if (pool != Pool::sum) {
    const auto kept = static_cast<std::size_t>(std::clamp<std::int64_t>(number, 0, std::ssize(faces)));
    std::ranges::sort(faces);
    faces = pool == Pool::keep_lowest ? faces.first(kept) : faces.last(kept);
  }
  return std::accumulate(faces.begin(), faces.end(), 0);
}

int throw_pool(std::uint64_t& position, std::uint64_t game, int dice, int faces, rules::Pool pool,
               std::int64_t number) {
  std::array<int, rules::most_dice> room;  // NOLINT(*-member-init): too large to clear for every throw
  const std::span thrown = std::span(room).first(dice);
  for (int& face : thrown) {
    std::uint64_t bits = next_bits(position, game);
    face = take_face(bits, faces);
  }
  return read_pool(thrown, pool, number);
}

int draw_index(std::uint64_t& position, std::uint64_t game, int count) {
  StreamEngine engine{&position, game};
  return boost::random::uniform_int_distribution<int>(0, count - 1)(engine);
}

}  // namespace sandtable::sim
