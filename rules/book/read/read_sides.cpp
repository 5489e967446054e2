#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "rules/book/figures.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::string without_digits(std::string name) {
  std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  return name;
}

class SideReader {
 public:
  SideReader(const Fields& file, const Rulebook& book) : faults_(file.faults()), book_(book), limit_(book) {
    for (const Attribute& attribute : book.attributes) attributes_.emplace(attribute.name, &attribute);
    for (const Fields& side : file.entries("sides")) names_.emplace(side.draft().name(), side.place());
  }

  void read(const Fields& fields, Side& side) {
    const std::vector<Fields> figures = fields.entries("figures");
    read_armies(fields, side, book_);
    const bool has_army = fields.has("army") && (!side.armies.empty() || !attributes_.contains("army"));
    const bool lacks_places =
        book_.ground && !side.deploy && std::ranges::none_of(figures, [](const Fields& one) { return one.has("x"); });
    if (!has_army && (figures.empty() || (lacks_places && !fields.earlier_names().empty()))) {
      return fields.refuse_as_incomplete(figures.empty() ? R"("figures" or "army")" : "a place for each figure");
    }
    const auto edge_of = [](const Json& json) {
      return static_cast<Edge>(1 + choice_of(json, {"west", "east", "south", "north"}));
    };
    side.home = fields.get("home", edge_of).value_or(Edge::none);
    assign(fields, side.attributes);
    read_figures(figures, side);
    for (const Figure& figure : side.figures) {
      if (std::optional<Diagnostic> clash = claim_figure_name(names_, figure)) faults_.add(std::move(*clash));
    }
    side.count = fields.get("count", [&](const Json& json) { return strength_from(text_of(json), side); })
                     .value_or(static_cast<int>(side.figures.size()));
    warn_of_unfielded(fields, side);
  }

 private:
  // An entry named like one of another's copies changes that copy.
  void read_figures(const std::vector<Fields>& figures, Side& side) {
    std::unordered_map<std::string, std::size_t> copies;
    std::unordered_set<std::string> variable;
    for (const Fields& fields : figures) {
      if (const auto copy = copies.find(fields.draft().name()); copy != copies.end() && !fields.has("copies")) {
        read_figure(fields, side.figures[copy->second]);
        continue;
      }
      Figure figure;
      fields.introduce(figure);
      const std::string copied(copied_name(figure.name).value_or(""));
      figure.changes_copy = variable.contains(copied) && !fields.has("copies");
      if (figure.changes_copy) {
        read_figure(fields, side.figures.emplace_back(std::move(figure)));
        continue;
      }
      if (book_.ground && (!side.deploy || fields.has("x") || fields.has("y"))) {
        fields.needs({{"x"}, {"y"}});
      } else {
        warn_of_near_name(fields);
      }
      read_figure(fields, figure);
      const std::size_t first = side.figures.size();
      write_out(fields, std::move(figure), side);
      if (side.figures.back().copies) {
        variable.insert(side.figures.back().name);
      } else if (fields.has("copies")) {
        for (std::size_t i = first; i < side.figures.size(); ++i) copies[side.figures[i].name] = i;
      }
    }
  }

  void read_figure(const Fields& fields, Figure& figure) {
    for (const char* key : {"x", "y"}) {
      if (!fields.has(key) || book_.ground) continue;
      return faults_.error(fields.json(key)->key_place(),
                           R"(a figure can have a place only if there is a "ground" with a "size")");
    }
    if (auto x = fields.get("x", coordinate_of)) figure.x = std::move(x);
    if (auto y = fields.get("y", coordinate_of)) figure.y = std::move(y);
    assign(fields, figure.attributes);
  }

  void write_out(const Fields& fields, Figure figure, Side& side) {
    if (fields.has("spacing")) fields.needs({{"copies"}});
    const std::optional<Formula> copies =
        fields.get("copies", [](const Json& json) { return figure_count_from(formula_of(json).text()); });
    const auto spacing = fields.get("spacing", coordinate_pair_of).value_or(std::array<Coordinate, 2>());
    const int count = copies ? literal_value(*copies).value_or(0) : 0;
    limit_.admit(figure, std::max(count, 1));
    if (count > 0) return add_copies(side.figures, std::move(figure), count, spacing);
    if (copies) figure.copies = Copies{*copies, spacing};
    side.figures.push_back(std::move(figure));
  }

  // In the order in which the attributes were declared, so that the order of a roster's columns means nothing.
  void assign(const Fields& fields, std::vector<Assignment>& assignments) {
    const FormInfo& form = form_info(fields.draft().form);
    const std::size_t inherited = assignments.size();
    for (const Draft& member : fields.draft().members) {
      const FormKey* key = form.find(member.name());
      if (key != nullptr && !(key->yields && member.form == Form::plain && attributes_.contains(member.name())))
        continue;
      faults_.attempt([&] {
        const Attribute& attribute = attribute_named(member.json, fields.draft().form);
        assignments.push_back({Text{attribute.name, member.json.key_place()}, attribute_value(attribute, member.json)});
      });
    }
    std::rotate(assignments.begin(), assignments.begin() + static_cast<std::ptrdiff_t>(inherited), assignments.end());
    const auto declared = [&](const Assignment& one) { return attributes_.at(one.attribute.value); };
    std::ranges::stable_sort(assignments, {}, declared);
    const auto is_same = [&](const Assignment& a, const Assignment& b) { return declared(a) == declared(b); };
    assignments.erase(std::unique(assignments.begin(), assignments.end(), is_same), assignments.end());
  }

  [[nodiscard]] const Attribute& attribute_named(const Json& member, Form form) const {
    const std::string& name = member.key.value;
    const auto found = attributes_.find(name);
    if (found == attributes_.end()) {
      std::vector<std::string> known = form_info(form).key_names();
      for (const Attribute& attribute : book_.attributes) known.push_back(attribute.name);
      const std::string advice =
          closest(name, known).empty() ? R"(; it is not declared under "attributes")" : suggestion(name, known);
      Place place = member.key_place();
      if (member.from_sheet) place.path.clear();
      throw BadInput(place,
                     fmt::format("unknown {} {}{}", member.from_sheet ? "column" : "key", in_quotes(name), advice));
    }
    const Owner of = found->second->of;
    if (of == Owner::game)
      throw BadInput(member.key_place(), name + R"( belongs to the game; set its "start" under "attributes")");
    if (of == Owner::side && form == Form::figure)
      throw BadInput(member.key_place(), name + " belongs to a side, not to one figure");
    return *found->second;
  }

  // A new figure that needs no place needs nothing, so a misspelt one would go unnoticed.
  void warn_of_near_name(const Fields& figure) {
    constexpr int most_checked = 100;
    if (!figure.draft().from_overlay || ++near_names_checked_ > most_checked) return;
    const std::string& name = figure.draft().name();
    const std::string near = closest(name, figure.earlier_names());
    if (near.empty() || without_digits(near) == without_digits(name)) return;
    faults_.warn(figure.place(), fmt::format("this adds a new figure; did you mean {}?", in_quotes(near)));
  }

  void warn_of_unfielded(const Fields& fields, const Side& side) {
    const Draft* count = fields.draft().find("count");
    if (count == nullptr || side.figures.empty() || static_cast<std::size_t>(side.count) == side.figures.size()) return;
    const Draft& last = fields.draft().find("figures")->members.back();
    if (!last.from_overlay || last.layer <= count->layer || last.name() != side.figures.back().name) return;
    faults_.warn(last.json.key_place(),
                 fmt::format("this figure is not fielded: it is number {} of {}, whose \"count\" is {}",
                             side.figures.size(), in_quotes(side.name), side.count));
  }

  Faults& faults_;
  const Rulebook& book_;
  FigureLimit limit_;
  std::unordered_map<std::string, const Attribute*> attributes_;
  std::unordered_map<std::string, Place> names_;
  int near_names_checked_ = 0;
};

}  // namespace

void read_sides(const Fields& file, Rulebook& book) {
  SideReader reader(file, book);
  file.faults().attempt([&] {
    book.sides = file.each<Side>("sides", [&](const Fields& fields, Side& side) { reader.read(fields, side); });
  });
}

}  // namespace sandtable::rules
