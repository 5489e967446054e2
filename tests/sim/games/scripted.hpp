// Plays a shipped scenario with given throws, and answers questions about what happened.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules/book/load.hpp"
#include "rules/book/settings.hpp"
#include "sim/ground/geometry.hpp"
#include "sim/trace.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {

using Names = std::vector<std::string>;
using Numbers = std::vector<int>;
using Note = rules::NoteKind;

struct Setup {
  std::string scenario;
  Names overlays, settings;

  [[nodiscard]] rules::Rulebook book() const {
    std::vector<rules::Setting> made;
    for (const std::string& setting : settings) made.push_back(rules::parse_setting(setting));
    return rules::with_settings(rules::load_rulebook({scenario, overlays, scenarios_dir()}), made);
  }
  [[nodiscard]] rules::Program narrated() const { return rules::compile(book(), {.narrate = true}); }
};

class Scripted {
 public:
  Scripted(const Setup& setup, const Numbers& dice) : program_(setup.narrated()), trace_(sim::trace(program_, dice)) {
    if (trace_.unused_dice > 0) throw std::logic_error("the game ended before the script did");
  }

  [[nodiscard]] const sim::Trace& trace() const { return trace_; }

  [[nodiscard]] std::vector<sim::Moment> moments(Note kind, const std::string& name) const {
    std::vector<sim::Moment> found;
    for (const sim::Moment& moment : trace_.moments) {
      if (moment.kind == kind && moment.name == name) found.push_back(moment);
    }
    return found;
  }

  [[nodiscard]] Numbers targets(const std::string& test) const {
    Numbers found;
    for (const sim::Moment& moment : moments(Note::test, test)) found.push_back(moment.target);
    return found;
  }

  [[nodiscard]] Names rows(const std::string& table) const {
    Names found;
    for (const sim::Moment& moment : moments(Note::table, table)) found.push_back(moment.row);
    return found;
  }

  [[nodiscard]] Names who(Note kind, const std::string& name) const {
    Names found;
    for (const sim::Moment& moment : moments(kind, name)) found.push_back(program_.figures.at(moment.who).name);
    return found;
  }

  // As things stand at the end.
  [[nodiscard]] std::string value(const std::string& figure, const std::string& attribute) const {
    std::string now =
        std::ranges::find(program_.attributes, attribute, &rules::AttributeInfo::name)->start.at(index(figure));
    for (const sim::Moment& moment : moments(Note::change, attribute)) {
      if (moment.who == index(figure)) now = moment.after;
    }
    return now;
  }

  [[nodiscard]] bool stands_at(const std::string& figure, rules::Point wanted) const {
    rules::Point at = program_.figures.at(index(figure)).start;
    for (const sim::Moment& moment : trace_.moments) {
      if (moment.kind == Note::move && moment.who == index(figure)) at = moment.to;
    }
    return sim::distance(at, wanted) < 0.01F;
  }

 private:
  [[nodiscard]] int index(const std::string& figure) const {
    return static_cast<int>(std::ranges::find(program_.figures, figure, &rules::FigureInfo::name) -
                            program_.figures.begin());
  }

  rules::Program program_;
  sim::Trace trace_;
};

}  // namespace sandtable::test
