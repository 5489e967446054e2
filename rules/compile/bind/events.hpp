// Things that happen in a game, and what listens for them. Tests, tables, episodes and "announce" raise events;
// measures and triggers listen. All listeners are known first, and their code is written out at each event.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rules/compile/bind/scope.hpp"

namespace sandtable::rules {

using Maker = std::function<Ref(Scope&)>;

struct Listener {
  enum class Stage : std::uint8_t { narrate, count, trigger };
  Text event;
  Stage stage = Stage::count;
  Maker make;
  bool reads_roll = false;
};

class Events {
 public:
  void listen(Listener listener);
  void declare(const std::string& event, const std::vector<std::string>& arguments = {});
  // Other names that this may be a misspelling of, should nothing raise it.
  void suggest_for(const std::string& event, std::vector<std::string> names) {
    alternatives_[event] = std::move(names);
  }

  [[nodiscard]] const std::vector<Listener>& listeners(const std::string& event) const;
  [[nodiscard]] bool reads_roll(const std::string& event) const;  // it, or any of its outcomes
  [[nodiscard]] std::vector<std::string> signatures() const;
  [[nodiscard]] Diagnostics never_raised() const;

 private:
  std::map<std::string, std::vector<Listener>> listeners_;
  std::map<std::string, std::string> signatures_;
  std::map<std::string, std::vector<std::string>> alternatives_;
};

// "hit.taken" is another way to write "hit".
std::string event_name(const Text& written);

// Each game ends with one "figure" for every figure, one "side" for every side, and one "game".
bool is_closing_event(std::string_view event);

}  // namespace sandtable::rules
