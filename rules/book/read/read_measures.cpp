// Episodes, measures and the headline.
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"

namespace sandtable::rules {
namespace {

void read_episode_label(const Fields& fields, EpisodeLabel& label) {
  fields.needs({{"first", "last"}});
  label.first = fields.has("first");
  for (const Fields& mark : fields.entries(label.first ? "first" : "last")) {
    fields.faults().attempt([&] { label.marks.push_back({mark.draft().name(), text_of(mark.draft().json)}); });
  }
}

void read_episode(const Fields& fields, Episode& episode) {
  episode.needs = fields.get("needs", text_of);
  episode.labels = fields.each<EpisodeLabel>("labels", read_episode_label);
}

void read_measure(const Fields& fields, Measure& measure) {
  fields.needs({{"count"}});
  if (measure.name.find_first_of(".,=<>") != std::string::npos) {
    fields.faults().error(fields.place(),
                          "a measure's name cannot hold . , = < or >, which part names in results and options");
  }
  measure.title = fields.text("title", measure.name);
  measure.count = fields.get("count", text_of).value_or(Text());
  measure.condition = fields.formula("if");
  measure.amount = fields.formula("add");
  measure.per = fields.get("per", text_of);
  measure.per_amount = fields.formula("per_add");
  measure.share_by = fields.phrase("share_by", parse_split);
  for (const Text& split : fields.joined("by"))
    fields.faults().attempt([&] { measure.by.push_back(parse_split(split)); });
  measure.distribution = fields.flag("distribution");
  measure.percent = fields.flag("percent", fields.has("share_by") || measure.name.ends_with("_rate"));
}

}  // namespace

void read_measures(const Fields& file, Rulebook& book) {
  book.episodes = file.each<Episode>("episodes", read_episode);
  book.measures = file.each<Measure>("measures", read_measure);
  book.headline = file.joined("headline");
}

}  // namespace sandtable::rules
