// Collects findings, so that a reader can go on after a fault and report them all at once.
#pragma once

#include <cstddef>
#include <string>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

class Faults {
 public:
  // These throw BadInput, with all found so far, once there are too many errors to go on.
  void add(Diagnostic diagnostic);
  void error(Place place, std::string message);
  void warn(Place place, std::string message);

  // Runs the step, and keeps any BadInput that it throws. True if it threw none.
  template <class Step>
  bool attempt(const Step& step) {
    try {
      step();
      return true;
    } catch (const BadInput& fault) {
      keep(fault);
      return false;
    }
  }

  // The errors come file by file, each from top to bottom.
  void throw_if_any() const;

  [[nodiscard]] std::size_t error_count() const { return errors_.size(); }
  [[nodiscard]] bool wants_warnings() const;
  [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }

 private:
  void keep(const BadInput& fault);

  Diagnostics errors_, warnings_;
};

}  // namespace sandtable::rules
