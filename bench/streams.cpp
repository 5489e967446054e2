// Writes the random bits of neighbouring streams, interleaved, for a test battery to look for likeness between them:
//
//   build/bench/streams | dieharder -a -g 200
#include "sim/streams.hpp"

#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

namespace sim = sandtable::sim;

constexpr std::uint64_t seeds = 4;
constexpr std::uint64_t games_at_once = 4;
constexpr int draws_per_stream = 16;  // short, like the streams of a real game

struct Stream {
  std::uint64_t position, game;
};

// Names that differ in one bit or two are the hardest case for the hash.
std::vector<Stream> neighbours(std::uint64_t first_game) {
  std::vector<Stream> streams;
  for (const std::uint64_t thrower : {sim::stream_key("man 2", "test a"), sim::stream_key("man 3", "test a"),
                                      sim::stream_key("man 2", "test b"), sim::stream_key("man 3", "test b")}) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      for (std::uint64_t game = first_game; game < first_game + games_at_once; ++game) {
        streams.push_back({thrower, sim::game_key(seed, game)});
      }
    }
  }
  return streams;
}

}  // namespace

int main() {
  std::vector<std::uint64_t> block;
  for (std::uint64_t game = 1;; game += games_at_once) {
    std::vector<Stream> streams = neighbours(game);
    block.clear();
    for (int draw = 0; draw < draws_per_stream; ++draw) {
      for (Stream& stream : streams) block.push_back(sim::next_bits(stream.position, stream.game));
    }
    if (std::fwrite(block.data(), sizeof(std::uint64_t), block.size(), stdout) != block.size()) return 0;
  }
}
