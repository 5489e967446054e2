// What follows an option. Each option declares it, so that a bad value is refused even where it would go unused.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sandtable::cli {

struct OptionValue {
  // Counts and forms are read before the command starts. The command must look up each name and path before it plays.
  enum class Kind : std::uint8_t { none, count, form, name, path };
  using Parser = void (*)(const std::string& typed);

  constexpr OptionValue(Kind its_kind, std::string_view shown) : kind(its_kind), placeholder(shown) {}

  Kind kind;
  std::string_view placeholder;       // as in "FILE"
  std::uint64_t least = 0, most = 0;  // of a count
  Parser parse = nullptr;             // of a form; throws rules::BadInput
};

constexpr OptionValue flag() { return {OptionValue::Kind::none, ""}; }

constexpr OptionValue count_value(std::string_view placeholder, std::uint64_t least, std::uint64_t most) {
  OptionValue value(OptionValue::Kind::count, placeholder);
  value.least = least;
  value.most = most;
  return value;
}

// Text that `parse` can read without the rules.
template <auto parse>
constexpr OptionValue form_value(std::string_view placeholder) {
  OptionValue value(OptionValue::Kind::form, placeholder);
  value.parse = [](const std::string& typed) { static_cast<void>(parse(typed)); };
  return value;
}

// Text that only the rules give a meaning to: their names, or a formula.
constexpr OptionValue name_value(std::string_view placeholder) { return {OptionValue::Kind::name, placeholder}; }

constexpr OptionValue path_value(std::string_view placeholder = "FILE") {
  return {OptionValue::Kind::path, placeholder};
}

}  // namespace sandtable::cli
