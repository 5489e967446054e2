#include "rules/compile/bind/events.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::rules {

std::string event_name(const Text& written) {
  constexpr std::string_view suffix = ".taken";
  const std::string& name = written.value;
  return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

bool is_closing_event(std::string_view event) { return event == "game" || event == "side" || event == "figure"; }

void Events::listen(Listener listener) {
  auto& all = listeners_[event_name(listener.event)];
  all.push_back(std::move(listener));
}

void Events::declare(const std::string& event, const std::vector<std::string>& arguments) {
  if (signatures_.contains(event)) return;
  signatures_[event] = arguments.empty() ? event : fmt::format("{}({})", event, fmt::join(arguments, ", "));
}

const std::vector<Listener>& Events::listeners(const std::string& event) const {
  static const std::vector<Listener> none;
  const auto found = listeners_.find(event);
  return found == listeners_.end() ? none : found->second;
}

bool Events::reads_roll(const std::string& event) const {
  for (auto at = listeners_.lower_bound(event); at != listeners_.end() && at->first.starts_with(event); ++at) {
    const bool its_own = at->first.size() == event.size() || at->first[event.size()] == '.';
    if (its_own && std::ranges::any_of(at->second, &Listener::reads_roll)) return true;
  }
  return false;
}

std::vector<std::string> Events::signatures() const {
  std::vector<std::string> all;
  for (const auto& [event, signature] : signatures_) {
    if (!is_closing_event(event)) all.push_back(signature);
  }
  return all;
}

Diagnostics Events::never_raised() const {
  Diagnostics found;
  for (const auto& [event, listeners] : listeners_) {
    if (signatures_.contains(event)) continue;
    const auto others = alternatives_.find(event);
    std::vector<std::string> known;
    if (others != alternatives_.end()) known = others->second;
    for (const auto& entry : signatures_) known.push_back(entry.first);
    const char* cause = others != alternatives_.end() ? "no measure or event is named"
                                                      : "no test, table, episode or step in use announces";
    const std::string message = fmt::format("{} '{}'{}", cause, event, suggestion(event, known));
    for (const Listener& listener : listeners) found.push_back({listener.event.place, message});
  }
  return found;
}

}  // namespace sandtable::rules
