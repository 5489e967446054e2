// For a browser, where each worker has a program of its own.
#include "sim/threads/arena.hpp"

namespace sandtable::sim {

struct ThreadArena::Parts {};

int ThreadArena::cores() { return 1; }

ThreadArena::ThreadArena(int /*wanted*/) {}

ThreadArena::~ThreadArena() = default;

void ThreadArena::on_every_thread(const std::function<void()>& work) { work(); }

void ThreadArena::in_order(const std::function<bool(std::size_t)>& is_wanted,
                           const std::function<std::function<void()>(std::size_t)>& perform,
                           std::size_t /*most_at_once*/) {
  for (std::size_t index = 0; is_wanted(index); ++index) perform(index)();
}

}  // namespace sandtable::sim
