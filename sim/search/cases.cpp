#include "sim/search/cases.hpp"

#include <array>

#include "sim/exact/varint.hpp"

namespace sandtable::sim {

std::uint32_t Cases::add(const rules::Decision& decision) {
  const std::array parts{decision.options, decision.seen, decision.seen_of_options, decision.table};
  std::size_t words = 2;
  for (const auto& part : parts) words += 1 + part.size();
  if (key_.size() < words * longest_varint) key_.resize(words * longest_varint);
  char* out = key_.data();
  put_varint(out, decision.choice);
  put_varint(out, decision.side);
  for (const auto& part : parts) put_varint(out, std::ssize(part));
  for (const auto& part : parts) {
    for (const std::int32_t word : part) put_varint(out, static_cast<std::uint32_t>(word));
  }
  const std::uint32_t number = keys_.add({key_.data(), static_cast<std::size_t>(out - key_.data())});
  if (number == infos_.size()) {
    infos_.push_back({decision.choice, decision.side, options_, static_cast<std::uint32_t>(decision.options.size())});
    options_ += infos_.back().options;
  }
  return number;
}

rules::Decision Cases::decision(std::uint32_t number, std::vector<std::int32_t>& words) const {
  const char* in = keys_.state(number).data();
  rules::Decision decision;
  decision.choice = static_cast<int>(get_varint(in));
  decision.side = static_cast<int>(get_varint(in));
  std::array<std::size_t, 5> ends{};
  for (std::size_t part = 1; part < ends.size(); ++part) ends[part] = ends[part - 1] + get_varint(in);
  words.resize(ends.back());
  for (std::int32_t& word : words) word = static_cast<std::int32_t>(get_varint(in));
  const auto part = [&](std::size_t index) { return std::span(words).first(ends[index + 1]).subspan(ends[index]); };
  decision.options = part(0);
  decision.seen = part(1);
  decision.seen_of_options = part(2);
  decision.table = part(3);
  return decision;
}

}  // namespace sandtable::sim
