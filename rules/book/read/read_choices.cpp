// Choices, with their options and what they see.
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"

namespace sandtable::rules {
namespace {

void read_option(const Fields& fields, Choice::Option& option) {
  option.condition = fields.formula("if");
  option.steps = fields.steps("do");
}

void read_sight(const Fields& fields, Choice::Sight& sight) {
  fields.needs({{"is"}});
  sight.is = fields.formula("is");
}

}  // namespace

void read_choice(const Fields& fields, Choice& choice) {
  const std::size_t errors = fields.faults().error_count();
  choice.options = fields.each<Choice::Option>("options", read_option);
  choice.among = fields.phrase("among", parse_group);
  choice.from = fields.formula("from");
  choice.to = fields.formula("to");
  if (fields.has("sees")) choice.sees = fields.each<Choice::Sight>("sees", read_sight);
  choice.script = fields.formula("script");
  choice.by = fields.formula("by");
  choice.quiet = fields.flag("quiet");
  if (fields.has("from") || fields.has("to")) {
    fields.needs({{"from"}, {"to"}});
  } else if (fields.has("options") && choice.options.empty() && fields.faults().error_count() == errors) {
    fields.faults().error(fields.json("options")->key_place(),
                          R"(a choice needs options, as in "options": {"fire": {}, "wait": {}})");
  } else if (!fields.has("options") && !fields.has("among")) {
    fields.refuse_as_incomplete(R"("options", or "among", or "from" and "to")");
  }
}

}  // namespace sandtable::rules
