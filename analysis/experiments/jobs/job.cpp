#include "analysis/experiments/jobs/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::analysis {
namespace {

std::vector<std::string> column_names_of(const Job& job) {
  std::vector<std::string> names;
  names.reserve(job.columns.size());
  for (const SweepColumn& column : job.columns) names.push_back(column.name);
  return names;
}

}  // namespace

std::size_t Job::points() const {
  std::size_t count = 1;
  for (const SweepAxis& axis : axes) count *= axis.size;
  return count;
}

std::vector<std::string> Job::varied_names() const {
  std::vector<std::string> names;
  for (const SweepAxis& axis : axes) names.insert(names.end(), axis.names.begin(), axis.names.end());
  return names;
}

std::vector<std::size_t> Job::leading_columns() const {
  constexpr std::size_t most_charted = 12;
  std::vector<std::size_t> leaders;
  for (std::size_t column = 0; column < columns.size() && leaders.size() < most_charted; ++column) {
    if (columns[column].leads) leaders.push_back(column);
  }
  return leaders;
}

std::string describe_point(const Job& job, const std::vector<std::string>& values) {
  std::vector<std::string> settings = job.varied_names();
  for (std::size_t name = 0; name < settings.size(); ++name) settings[name] += "=" + values[name];
  return fmt::format("{}", fmt::join(settings, ", "));
}

std::string first_difference(const Job& job, const Job& other) {
  const Provenance& ours = job.provenance;
  const Provenance& theirs = other.provenance;
  if (theirs.command != ours.command) return fmt::format("it is of a {}, not a {}", theirs.command, ours.command);
  if (theirs.version != ours.version) return fmt::format("it is from version {}, not {}", theirs.version, ours.version);
  if (theirs.rules_hash != ours.rules_hash) {
    return fmt::format("its rules differ (hash {}, not {})", theirs.rules_hash, ours.rules_hash);
  }
  if (other.exact != job.exact) return "its --exact differs";
  if (other.best_play != job.best_play) return "its --best-play differs, or an option of that search";
  if (other.precision != job.precision) return "its --precision differs";
  if (theirs.seed != ours.seed) {
    return fmt::format("its --seed is {}, not {}", theirs.seed.value_or(0), ours.seed.value_or(0));
  }
  if (theirs.trials != ours.trials) {
    return fmt::format("its --trials is {}, not {}", show_count(theirs.trials.value_or(0)),
                       show_count(ours.trials.value_or(0)));
  }
  if (other.points_hash != job.points_hash) return "its points differ, or the rules at some of them";
  if (other.measures != job.measures || column_names_of(other) != column_names_of(job)) return "its measures differ";
  if (other.layout != job.layout || other.all != job.all) return "its --long, --pivot or --all differs";
  return "";
}

std::size_t point_of(const Record& record) {
  return std::visit([](const auto& held) { return held.point; }, record);
}

}  // namespace sandtable::analysis
