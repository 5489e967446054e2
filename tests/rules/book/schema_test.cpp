#include <set>

#include "rules/book/merge/form.hpp"
#include "rules/text/json.hpp"
#include "rules/text/source_file.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::rules {
namespace {

const Json& member_of(const Json& object, const std::string& key) {
  const Json* member = object.find(key);
  if (member == nullptr) throw BadInput(object.text.place, "the schema has no " + key + " here");
  return *member;
}

const Json& definition_of(const Json& schema, const Json& use) {
  const std::string& reference = member_of(use, "$ref").text.value;
  return member_of(member_of(schema, "definitions"), reference.substr(reference.rfind('/') + 1));
}

std::set<std::string> property_names(const Json& definition) {
  std::set<std::string> names;
  for (const Json& property : member_of(definition, "properties").items) names.insert(property.key.value);
  return names;
}

void check_form(const Json& schema, const Json& definition, Form form) {
  const Json& record = definition.find("anyOf") != nullptr ? definition.find("anyOf")->items.at(0) : definition;
  const FormInfo& info = form_info(form);
  const std::vector<std::string> keys = info.key_names();
  INFO(std::string(info.noun));
  CHECK(property_names(record) == std::set(keys.begin(), keys.end()));
  CHECK((member_of(record, "additionalProperties").text.value != "false") == info.takes_attributes);
  for (const FormKey& key : info.keys) {
    if (key.form == Form::plain || key.form == Form::joined) continue;
    const Json& property = member_of(member_of(record, "properties"), std::string(key.name));
    check_form(schema, definition_of(schema, key.named ? member_of(property, "additionalProperties") : property),
               key.form);
  }
}

TEST_CASE("the JSON Schema has just the keys that the reader takes") {
  const Json schema = parse_json(read_source(test::source_dir() / "schema/sandtable.schema.json"));
  check_form(schema, schema, Form::file);
  const std::vector<Json>& blocks = member_of(member_of(member_of(schema, "definitions"), "block"), "anyOf").items;
  REQUIRE(blocks.size() == block_keys().size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    CHECK(property_names(blocks[i]) == std::set(block_keys()[i].begin(), block_keys()[i].end()));
  }
}

}  // namespace
}  // namespace sandtable::rules
