// The points of a sweep. Each is worked out from its number when it is needed, so a million take no room.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/sweep/varied.hpp"
#include "rules/book/settings.hpp"

namespace sandtable::analysis {

// What the options ask for. The overlays, the file's rows and the varied names are all crossed with each other.
struct PointsRequest {
  std::vector<std::string> overlays;
  std::optional<std::string> file;
  std::vector<std::string> varies;                 // as typed
  std::vector<std::vector<std::string>> together;  // varied names that move in step
  std::optional<std::size_t> sobol;                // so many points, in place of the varied names' grid
};

struct SweepPoint {
  std::vector<std::string> values;  // one for each varied name
  std::vector<rules::Setting> settings;
  std::size_t overlay = 0;  // which of those asked for
};

class SweepPoints {
 public:
  // Names and listed values are checked against `book`. Throws BadInput.
  SweepPoints(const PointsRequest& request, const rules::Rulebook& book);

  [[nodiscard]] std::vector<SweepAxis> axes() const;
  [[nodiscard]] SweepPoint at(std::size_t point) const;
  // A few points that between them take every overlay and each end of every range, in order.
  [[nodiscard]] std::vector<std::size_t> samples() const;
  // Text that changes if any point does.
  [[nodiscard]] std::string signature() const;
  [[nodiscard]] const rules::Diagnostics& warnings() const { return warnings_; }

 private:
  struct Direction {
    std::vector<InStep> groups;  // one; or for Sobol points, one for each dimension
    std::size_t size = 0;
    bool sobol = false;
  };

  void check_size() const;
  [[nodiscard]] std::size_t count() const;

  std::vector<Direction> directions_;
  rules::Diagnostics warnings_;
};

}  // namespace sandtable::analysis
