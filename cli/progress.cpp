#include "cli/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

#include "analysis/writers/amount.hpp"
#include "platform/platform.hpp"
#include "platform/ticker.hpp"

namespace sandtable::cli {
namespace {

constexpr std::chrono::milliseconds progress_tick{100};
// In seconds: how long a job runs before its speed is trusted, and how long it must take to be announced.
constexpr double settling_time = 0.3;
constexpr double long_job = 5;

std::string rough_duration(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  constexpr double day = 24 * hour;
  if (seconds < 1.5) return "a second";
  if (seconds < 1.5 * minute) return fmt::format("{:.0f} seconds", seconds);
  if (seconds < 1.5 * hour) return fmt::format("{:.0f} minutes", seconds / minute);
  if (seconds < 2 * day) return fmt::format("{:.1f} hours", seconds / hour);
  return analysis::show_count(static_cast<std::uint64_t>(std::min(seconds / day, 1e15))) + " days";
}

std::string progress_line(double share, double seconds) {
  constexpr std::size_t width = 30;
  if (share <= 0) return "Working, for " + rough_duration(seconds) + " so far";
  return fmt::format("[{:{}}] {:3.0f}%  about {} left", std::string(static_cast<std::size_t>(share * width), '#'),
                     width, std::floor(100 * share), rough_duration(seconds * (1 - share) / share));
}

std::function<double()> share_of_games(const sim::Runner& runner, std::uint64_t games) {
  return [&runner, games, before = runner.played()] {
    return games == 0 ? 0 : static_cast<double>(runner.played() - before) / static_cast<double>(games);
  };
}

bool wants_progress_in_lines() {
  const char* style = std::getenv("SANDTABLE_PROGRESS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return style != nullptr && std::string_view(style) == "lines";
}

}  // namespace

struct Progress::Parts {
  void show() {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const double share = std::clamp(share_done(), 0.0, 1.0);
    if (in_lines) return tell_percent(static_cast<int>(100 * share));
    if (seconds < settling_time) return;
    if (!announced && share > 0 && seconds / share > long_job) {
      print_error(fmt::format("{} will take about {}; Ctrl-C stops.\n", job, rough_duration(seconds / share)));
      announced = true;
    }
    if (draws) print_error(progress_line(share, seconds));
    drawn = draws;
  }

  void tell_percent(int percent) {
    if (std::exchange(told, percent) != percent) print_error(fmt::format("progress: {}%\n", percent));
  }

  std::string job;
  std::function<double()> share_done;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  bool draws = platform::is_terminal(stderr);
  bool in_lines = wants_progress_in_lines();
  int told = -1;
  bool announced = false;
  bool drawn = false;
  std::optional<platform::Ticker> ticker;
};

Progress::Progress(Invocation& call, std::uint64_t games)
    : Progress(call, analysis::show_count(games) + " games", share_of_games(call.runner(), games)) {}

Progress::Progress(Invocation& call, std::string job, std::function<double()> share_done) {
  if (call.arguments().has("quiet")) return;
  parts_ = std::make_unique<Parts>();
  parts_->job = std::move(job);
  parts_->share_done = std::move(share_done);
  parts_->show();
  parts_->ticker.emplace(progress_tick, [this] { parts_->show(); });
}

Progress::~Progress() {
  if (!parts_) return;
  parts_->ticker.reset();
  if (parts_->drawn) print_error("");
}

}  // namespace sandtable::cli
