#include "rules/text/json.hpp"

#include <sys/stat.h>

#include <utility>

#include "rules/text/source_file.hpp"
#include "tests/rules/refusal.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

using namespace std::string_literals;

Json json_from(const std::string& bytes) { return parse_json(decode_source("f.json", bytes)); }

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
    bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
  }
  return bytes;
}

TEST_CASE("values keep their order, their places and their paths") {
  const Json json = json_from("{ // note\n\"b(x)\": {\"z\": [-0, 1.50, \"a\\\"//\",], /* , */ \"a\": true,},\u00A0}");
  const Json& inner = json.items.at(0);
  REQUIRE(inner.items.size() == 2);
  const Json& text = inner.items[0].items.at(2);
  CHECK(text.text.value == "a\"//");
  CHECK(text.text.place.path == "b.z");
  CHECK(location(text.text.place) == "f.json:2:27");
  CHECK(location(inner.items[1].key_place()) == "f.json:2:46");
}

TEST_CASE("every encoding and line end gives the same text") {
  const std::string clean = "{\"é–\":\n1}";
  for (const std::string& bytes :
       {"\uFEFF" + clean, "{\"\xE9\x96\":\r\n1}"s, "{\"é–\":\r1}\x1A"s, as_utf16(u"\uFEFF{\"é–\":\r\n1}", false),
        as_utf16(u"\uFEFF{\"é–\":\n1}", true), as_utf16(u"{\"é–\":\n1}", false)}) {
    CHECK(decode_source("f", bytes)->text == clean);
  }
  CHECK(decode_source("f", as_utf16(u"\uFEFF\U0001F3B2", false))->text == "\U0001F3B2");
}

TEST_CASE("a fault of syntax is told in plain words, at its place") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"name,x,y", "this is not JSON"},
      {"{\"a\": 1\n \"b\": 2}", "1:8: a comma is missing"},
      {R"({"a": 1,, "b": 2})", "one comma too many"},
      {R"({"a" 1})", "a colon"},
      {R"({a: 1})", "1:2: a name must be in double quotes"},
      {R"({"a": 'b'})", "not single ones"},
      {R"({"a": d100})", "must be in double quotes"},
      {R"({"a": 1-35})", "1:7: this is not a plain number"},
      {R"({"a": 11,5})", "no comma in it"},
      {R"({"a": 05})", "write this number as 5"},
      {R"({"a": .5})", "write this number as 0.5"},
      {R"({"a": True})", "small letters"},
      {R"({"a": })", "a value is missing"},
      {R"({"a": "sheets\chart.csv"})", "a backslash"},
      {"{\"a\": \"b,\n\"c\": 1}", "1:7: this text has no closing quote"},
      {R"({"a": [1, 2})", "expected ] to close the [ at f.json:1:7"},
      {R"({"a": {"b": 1})", "1:1: the file ends before this { is closed"},
      {R"({"a": 1}})", "one } too many"},
      {"{# note\n}", "a comment begins with //"},
      {"{/* note", "never closed"},
      {"{“a”: 1}", "1:2: this is a curly quote"},
      {"{\"a”: \"b\"}", "1:4: this is a curly quote"},
      {R"({"a": 1e999})", "no number that can be read"},
      {R"({"a": 1, "a": 2})", "1:11: a: duplicate key 'a': it is given at f.json:1:3 too"},
      {"{\"a\": 1}\0{}"s, "not a text file"},
      {"PK\x03\x04", "save a table as CSV"},
      {"{\\rtf1", "rich text"},
      {std::string(100'000, '['), "nested deeper than the limit"},
  };
  for (const auto& one : cases) test::check_says(test::refusal_of([&] { json_from(one.first); }), one.second);
}

TEST_CASE("only an ordinary file of bounded size is read") {
  const test::Scratch scratch;
  test::check_says(test::refusal_of([&] { read_source(scratch.path()); }), "it is a folder");
  test::check_says(test::refusal_of([&] { read_source(scratch.file("none")); }), "no such file");
  const std::string large = scratch.write("large", "");
  std::filesystem::resize_file(large, limits::file_bytes + 1);
  test::check_says(test::refusal_of([&] { read_source(large); }), "over the limit of 4 MB");
  REQUIRE(mkfifo(scratch.file("pipe").c_str(), 0600) == 0);
  test::check_says(test::refusal_of([&] { read_source(scratch.file("pipe")); }), "not an ordinary file");
}

}  // namespace
}  // namespace sandtable::rules
