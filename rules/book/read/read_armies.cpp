// A side's "army" and "deploy".
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

const Attribute& army_attribute(const Fields& fields, const Rulebook& book) {
  const std::string& name = fields.draft().name();
  std::vector<std::string> fitting;
  for (const Attribute& attribute : book.attributes) {
    if (attribute.of != Owner::figure || attribute.one_of.empty()) continue;
    if (attribute.name == name) return attribute;
    fitting.push_back(attribute.name);
  }
  const std::string advice = suggestion(name, fitting);
  throw BadInput(
      fields.place(),
      fmt::format(R"(an army goes by an attribute of figures that has "one_of", and {} is not one{})", in_quotes(name),
                  advice.empty() ? R"(; declare it, as in "kind": {"one_of": "unit"})" : advice));
}

Army read_army(const Fields& fields, const Rulebook& book) {
  const Attribute& attribute = army_attribute(fields, book);
  Army army{{attribute.name, fields.place()}};
  for (const std::string& label : attribute.one_of) army.counts.push_back({label});
  for (const Draft& member : fields.draft().members) {
    fields.faults().attempt([&] {
      const std::string* label = find_label(attribute.one_of, member.name());
      if (label == nullptr) {
        throw BadInput(member.json.key_place(),
                       fmt::format("{} cannot be {}{}", attribute.name, in_quotes(member.name()),
                                   suggestion(member.name(), attribute.one_of)));
      }
      Formula& count = army.counts[static_cast<std::size_t>(label - attribute.one_of.data())].figures;
      if (count) {
        throw BadInput(member.json.key_place(),
                       fmt::format("this is spelt another way at {}; spell both alike", location(count.text().place)));
      }
      count = figure_count_from(formula_of(member.json).text());
    });
  }
  return army;
}

void read_deploy(const Fields& fields, Side& side, const Rulebook& book) {
  side.deploy = fields.get("deploy", text_of);
  if (!side.deploy) return;
  const std::vector<std::string> areas =
      book.ground ? names_of_entries(book.ground->areas) : std::vector<std::string>();
  if (std::ranges::count(areas, side.deploy->value) > 0) return;
  fields.faults().error(side.deploy->place,
                        fmt::format("there is no area {}{}", in_quotes(side.deploy->value),
                                    areas.empty() ? R"(; "deploy" names one of the "areas" of the "ground")"
                                                  : suggestion(side.deploy->value, areas)));
}

}  // namespace

void read_armies(const Fields& fields, Side& side, const Rulebook& book) {
  const auto is_attribute = [&](std::string_view key) {
    return std::ranges::count(book.attributes, key, &Attribute::name) > 0;
  };
  if (!is_attribute("deploy")) read_deploy(fields, side, book);
  const Draft* written = fields.draft().find("army");
  if (written == nullptr) return;
  if (written->form == Form::plain) {
    if (is_attribute("army")) return;
    return fields.faults().error(written->json.text.place,
                                 R"(expected { } here, as in "army": {"kind": {"veterans": 2, "walker": 1}})");
  }
  std::set<std::string> labels;
  for (const Fields& entry : fields.entries("army")) {
    fields.faults().attempt([&] {
      for (const Army::Count& count : side.armies.emplace_back(read_army(entry, book)).counts) {
        if (labels.insert(count.label).second) continue;
        throw BadInput(entry.place(),
                       fmt::format("{} is a label of two attributes of this army; rename one", in_quotes(count.label)));
      }
    });
  }
  if (book.ground && !side.deploy) {
    fields.faults().error(written->json.key_place(),
                          is_attribute("deploy")
                              ? R"(an army on a ground needs the key "deploy", so give the attribute another name)"
                              : R"(an army on a ground needs an area to stand in; add "deploy": "AREA" to its side)");
  }
}

}  // namespace sandtable::rules
