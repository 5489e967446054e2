#include <doctest/doctest.h>

#include <map>

#include "tests/fuzz/targets.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::fuzz {
namespace {

TEST_CASE("the fuzzers' seeds and past findings are read or refused, and nothing worse") {
  const std::map<std::string, void (*)(std::string_view)> targets = {{"rule_file", rule_file}, {"sheet", sheet},
                                                                     {"formula", formula},     {"game", game},
                                                                     {"settings", settings},   {"shard", shard}};
  for (const auto& target : targets) {
    for (const auto& file :
         std::filesystem::directory_iterator(test::source_dir() / "tests/fuzz/corpus" / target.first)) {
      CAPTURE(file.path().string());
      CHECK_NOTHROW(target.second(test::read_file(file.path())));
    }
  }
}

}  // namespace
}  // namespace sandtable::fuzz
