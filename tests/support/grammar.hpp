// Makes text from a grammar, with a byte for each choice. The bytes may come from a seed or from a fuzzer.
//
// A rule's name stands at the margin, and its forms follow, one on each line that has a bar:
//
//   number
//     3         | $(1..6)
//     1 dice    | ($number)d6
//     1 -small  | total(everyone, $(number +it -dice))
//
// Before the bar are the form's weight and the tags that it needs, or with `-` must not have. An indented line with no
// bar continues the form, and `#` at the margin begins a comment.
//
//   $rule              one of its forms
//   $(rule +a -b)      the same, with tags added or taken away within it
//   $(+a)              nothing, but the tag holds for all the rest of the text
//   $(1..6)            a whole number
//
// The first form that fits must be the simplest, since it is taken deep in a recursion, and for a byte of 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::test {

using Tags = std::set<std::string>;

class Grammar {
 public:
  explicit Grammar(const std::string& source);

  // Any bytes will do. A 0 makes all of a rule as simple as can be, and so does the end of the bytes.
  [[nodiscard]] std::string expand(const std::string& rule, std::string_view choices, const Tags& tags) const;
  // The text of those choices, made simpler wherever `fails` stays true of it.
  [[nodiscard]] std::string reduce(const std::string& rule, std::string choices, const Tags& tags,
                                   const std::function<bool(const std::string&)>& fails) const;

 private:
  struct Form {
    int weight = 0;
    std::vector<std::string> needs;
    std::string text;
  };
  class Expansion;

  std::map<std::string, std::vector<Form>> rules_;
};

std::string seeded_choices(std::uint64_t seed);

}  // namespace sandtable::test
