// Parameters, attributes, values, tests, actions, triggers, the turn and victory.
#include <fmt/format.h>

#include <algorithm>

#include "rules/book/band.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// In the order of Change.
constexpr std::array<std::string_view, 7> change_keys = {"becomes", "add", "times", "floor", "cap", "or", "and"};

template <class Bounded>
void read_min_and_max(const Fields& fields, Bounded& entry) {
  entry.min = fields.get("min", whole_of);
  entry.max = fields.get("max", whole_of);
  if (!entry.min || !entry.max || *entry.min <= *entry.max) return;
  fields.faults().error(fields.json("max")->text.place,
                        fmt::format("\"max\" is below \"min\", which is {}", *entry.min));
  entry.max.reset();
}

// Cut to the bounds, since an overlay may narrow those and leave this as it was.
std::array<int, 2> plausible_range(const Json& json, const Param& param) {
  const std::vector<Json>& ends = pair_of(json, "[low, high]");
  std::array range = {whole_of(ends[0]), whole_of(ends[1])};
  if (range[0] > range[1]) throw BadInput(json.text.place, "the low end comes first: [low, high]");
  for (int& end : range) end = std::min(std::max(end, param.min.value_or(end)), param.max.value_or(Band::open_high));
  return range;
}

void read_param(const Fields& fields, Param& param) {
  fields.needs({{"value"}});
  read_min_and_max(fields, param);
  const auto bounded = [&](const Json& json) {
    check_bounds(whole_of(json), json.text, param.name, param.min, param.max);
    return whole_of(json);
  };
  param.value = fields.get("value", bounded).value_or(0);
  param.plausible = fields.get("plausible", [&](const Json& json) { return plausible_range(json, param); });
}

// The profiles of a set, or what a throw on a table can give.
std::vector<std::string> labels_named(const Json& name, const Rulebook& book) {
  const auto set = std::ranges::find(book.profiles, name.text.value, &ProfileSet::name);
  if (set != book.profiles.end()) {
    std::vector<std::string> labels = names_of_entries(set->rows);
    if (set->is_deck) labels.emplace(labels.begin(), no_label);
    return labels;
  }
  std::vector<std::string> names = names_of_entries(book.profiles);
  for (const Table& table : book.tables) {
    names.push_back(table.name);
    if (table.name != name.text.value) continue;
    const bool named_by_bands = !table.rows.empty() && parse_band(table.rows[0].name);
    if (named_by_bands && !table.results.empty()) return table.results;
    return names_of_entries(table.rows);
  }
  throw BadInput(name.text.place, fmt::format("\"one_of\" takes a list of labels or the name of a table or of "
                                              "profiles, and there is no table or set of profiles {}{}",
                                              in_quotes(name.text.value), suggestion(name.text.value, names)));
}

void read_labels(const Fields& fields, Attribute& attribute, const Rulebook& book) {
  const Draft* one_of = fields.draft().find("one_of");
  const std::size_t errors = fields.faults().error_count();
  if (one_of != nullptr && one_of->form == Form::plain) {
    fields.faults().attempt([&] { attribute.one_of = labels_named(one_of->json, book); });
    if (std::ranges::count(book.profiles, one_of->json.text.value, &ProfileSet::name) > 0)
      attribute.profiles = one_of->json.text.value;
  } else {
    attribute.one_of = fields.words("one_of");
    if (one_of != nullptr && attribute.one_of.empty())
      fields.faults().error(one_of->json.text.place, "the list of labels is empty");
  }
  if (fields.faults().error_count() > errors) return;
  for (const Text& label : fields.joined("gone")) {
    attribute.gone.push_back(label.value);
    if (std::find(attribute.one_of.begin(), attribute.one_of.end(), label.value) != attribute.one_of.end()) continue;
    fields.faults().error(label.place, fmt::format("{} is not among the labels in \"one_of\"{}", in_quotes(label.value),
                                                   suggestion(label.value, attribute.one_of)));
  }
}

void read_attribute(const Fields& fields, Attribute& attribute, const Rulebook& book) {
  attribute.of = fields.owner("of");
  const FormKey* side_key = form_info(Form::side).find(attribute.name);
  if ((side_key != nullptr && !side_key->yields) || form_info(Form::figure).find(attribute.name) != nullptr) {
    fields.faults().error(fields.place(),
                          in_quotes(attribute.name) + " is a key of sides or figures, so it cannot name an attribute");
  }
  read_labels(fields, attribute, book);
  read_min_and_max(fields, attribute);
  attribute.start =
      fields.get("start", [&](const Json& json) { return attribute_value(attribute, json); }).value_or(Formula());
  attribute.track = fields.flag("track");
  attribute.quiet = fields.flag("quiet");
}

void read_hand(const Fields& fields, Hand& hand, const Rulebook& book) {
  hand.of = fields.owner("of");
  hand.deck = fields.text("holds");
  hand.quiet = fields.flag("quiet");
  std::vector<std::string> decks;
  for (const ProfileSet& set : book.profiles) {
    if (set.is_deck) decks.push_back(set.name);
  }
  if (std::ranges::count(decks, hand.deck) == 0) {
    fields.faults().error(fields.json("holds")->text.place,
                          fmt::format(R"("holds" takes the name of one of the "decks", and there is no deck {}{})",
                                      in_quotes(hand.deck), suggestion(hand.deck, decks)));
  }
  if (std::ranges::count(decks, hand.name) > 0)
    fields.faults().error(fields.place(), in_quotes(hand.name) + " is already the name of a deck; rename one");
  for (const char* key : {"start", "one_of", "gone", "min", "max", "track"}) {
    const Draft* other = fields.draft().find(key);
    if (other == nullptr) continue;
    fields.faults().error(other->json.key_place(),
                          fmt::format(R"(a hand has no "{}"; it starts empty, so deal it in a "set_up" phase, as in )"
                                      "'draw 5 from {} into {}'",
                                      key, hand.deck, hand.name));
  }
}

void read_attributes(const Fields& file, Rulebook& book) {
  for (const Fields& fields : file.entries("attributes")) {
    if (fields.has("holds")) {
      fields.introduce(book.hands.emplace_back());
      read_hand(fields, book.hands.back(), book);
    } else {
      fields.introduce(book.attributes.emplace_back());
      read_attribute(fields, book.attributes.back(), book);
    }
  }
}

void read_value(const Fields& fields, Value& value) {
  fields.needs({{"is"}});
  value.is = fields.formula("is");
  value.modifiers = read_modifiers(fields);
}

void read_test(const Fields& fields, Test& test) {
  fields.needs({{"throw"}, {"at_most", "at_least"}});
  test.dice = fields.formula("throw");
  test.at_most = fields.has("at_most");
  test.target = fields.formula(test.at_most ? "at_most" : "at_least");
  test.modifiers = read_modifiers(fields);
  test.say = fields.phrase("say", parse_narration);
  test.passed = fields.text("passed", test.passed);
  test.failed = fields.text("failed", test.failed);
  test.quiet = fields.flag("quiet");
}

void read_action(const Fields& fields, Action& action) {
  fields.needs({{"steps"}});
  action.steps = fields.steps("steps");
}

void read_trigger(const Fields& fields, Trigger& trigger) {
  fields.needs({{"on"}, {"do"}});
  trigger.on = fields.get("on", text_of).value_or(Text());
  trigger.who = fields.phrase("who", parse_group);
  trigger.condition = fields.formula("if");
  trigger.steps = fields.steps("do");
}

void read_phase(const Fields& fields, Phase& phase) {
  fields.needs({{"do"}});
  phase.each = fields.owner("each");
  phase.order = fields.phrase("order", parse_order);
  phase.steps = fields.steps("do");
}

Turn read_turn(const Fields& fields) {
  return {fields.text("name", Turn().name), fields.formula("limit"), fields.formula("step_limit"),
          fields.each<Phase>("set_up", read_phase), fields.each<Phase>("phases", read_phase)};
}

}  // namespace

std::vector<Modifier> read_modifiers(const Fields& owner) {
  return owner.each<Modifier>("modifiers", [](const Fields& fields, Modifier& modifier) {
    modifier.condition = fields.formula("if");
    const auto key = std::find_if(change_keys.begin(), change_keys.end(), [&](auto one) { return fields.has(one); });
    if (key == change_keys.end())
      return fields.refuse_as_incomplete(R"("add", "times", "becomes", "floor", "cap", "or" or "and")");
    modifier.change = static_cast<Change>(key - change_keys.begin());
    modifier.amount = fields.formula(*key);
  });
}

void read_rules(const Fields& file, Rulebook& book) {
  book.params = file.each<Param>("params", read_param);
  read_attributes(file, book);
  book.values = file.each<Value>("values", read_value);
  book.tests = file.each<Test>("tests", read_test);
  book.actions = file.each<Action>("actions", read_action);
  book.choices = file.each<Choice>("choices", read_choice);
  book.triggers = file.each<Trigger>("triggers", read_trigger);
  if (const std::optional<Fields> turn = file.record("turn")) book.turn = read_turn(*turn);
  if (const std::optional<Fields> victory = file.record("victory")) {
    book.victory = {victory->formula("wins"), victory->formula("loses"), victory->formula("score")};
    book.victory.about = victory->text("about");
    book.victory.basis = victory->basis();
  }
}

}  // namespace sandtable::rules
