#include "rules/text/faults.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "rules/text/limits.hpp"

namespace sandtable::rules {

void Faults::add(Diagnostic diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  Diagnostics& found = is_error ? errors_ : warnings_;
  const auto is_same = [&](const Diagnostic& other) {
    return other.place.source == diagnostic.place.source && other.place.offset == diagnostic.place.offset &&
           other.message == diagnostic.message;
  };
  if (found.size() < limits::faults && std::none_of(found.begin(), found.end(), is_same)) {
    found.push_back(std::move(diagnostic));
  }
  if (errors_.size() == limits::faults) throw_if_any();
}

void Faults::error(Place place, std::string message) { add({std::move(place), std::move(message), Severity::error}); }

void Faults::warn(Place place, std::string message) { add({std::move(place), std::move(message), Severity::warning}); }

bool Faults::wants_warnings() const { return warnings_.size() < limits::faults; }

void Faults::keep(const BadInput& fault) {
  for (const Diagnostic& diagnostic : fault.diagnostics()) add(diagnostic);
}

void Faults::throw_if_any() const {
  if (errors_.empty()) return;
  std::map<const Source*, std::size_t> file_order;
  for (const Diagnostic& found : errors_) file_order.emplace(found.place.source.get(), file_order.size());
  const auto position = [&](const Diagnostic& found) {
    return std::pair(file_order.at(found.place.source.get()), found.place.offset);
  };
  Diagnostics sorted = errors_;
  std::stable_sort(sorted.begin(), sorted.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) { return position(a) < position(b); });
  throw BadInput(std::move(sorted));
}

}  // namespace sandtable::rules
