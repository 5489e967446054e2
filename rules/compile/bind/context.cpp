#include "rules/compile/bind/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

constexpr std::size_t most_memory_words = 4'000'000;
constexpr std::size_t most_streams = 2'000'000;

}  // namespace

void Context::report(const Diagnostics& found) {
  for (const Diagnostic& one : found) {
    if (!reported.emplace(one.place.source.get(), one.place.offset, one.message).second) continue;
    (one.severity == Severity::error ? errors : remarks).push_back(one);
  }
}

void add_once(Diagnostics& found, Diagnostic finding) {
  const auto is_there = [&](const Diagnostic& other) {
    return other.place.source == finding.place.source && other.place.offset == finding.place.offset;
  };
  if (std::ranges::none_of(found, is_there)) found.push_back(std::move(finding));
}

bool Context::succeeds(const std::function<Ref()>& trial) {
  Diagnostics earlier = std::exchange(errors, {});
  auto known = std::exchange(reported, {});
  const std::size_t remarked = remarks.size();
  const bool sound = attempt(trial) != nullptr && errors.empty();
  errors = std::move(earlier);
  reported = std::move(known);
  remarks.resize(remarked);
  return sound;
}

// Figures and sides have a blank word for nobody as well.
Slot Context::allocate(Owner of, Type type, const Labels* labels) {
  const Entities& entities = code.entities;
  const int start = static_cast<int>(code.memory.size());
  const int size = of == Owner::game ? 1 : (of == Owner::figure ? entities.figures : entities.sides) + 1;
  if (code.memory.size() + size > most_memory_words) {
    throw BadInput(fmt::format("figures times attributes is past the limit of {}", most_memory_words));
  }
  code.memory.resize(code.memory.size() + size);
  return {.offset = of == Owner::side ? start - entities.nobody() : start, .of = of, .type = type, .labels = labels};
}

int Context::throw_kind(const std::string& name) {
  auto& kinds = code.throw_kinds;
  const auto index = static_cast<std::size_t>(std::ranges::find(kinds, name) - kinds.begin());
  if (index == kinds.size()) kinds.push_back(name);
  if (kinds.size() * code.entities.size() > most_streams) {
    throw BadInput(fmt::format("figures times kinds of throw is past the limit of {}", most_streams));
  }
  return static_cast<int>(index) * code.entities.size();
}

}  // namespace sandtable::rules
