#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::string without_digits(std::string name) {
  std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  return name;
}

Coordinate spaced_out(Coordinate start, const Coordinate& step, int steps) {
  if (step.formula || (start.formula && step.number != 0)) {
    throw BadInput(step.place, R"(with "spacing", the places must be plain numbers)");
  }
  start.number += step.number * steps;
  return start;
}

class SideReader {
 public:
  SideReader(const Fields& file, const Rulebook& book) : faults_(file.faults()), book_(book) {
    for (const Attribute& attribute : book.attributes) attributes_.emplace(attribute.name, &attribute);
    for (const Fields& side : file.entries("sides")) names_.emplace(side.draft().name(), side.place());
  }

  void read(const Fields& fields, Side& side) {
    const std::vector<Fields> figures = fields.entries("figures");
    const bool lacks_places =
        book_.ground && std::none_of(figures.begin(), figures.end(), [](const Fields& one) { return one.has("x"); });
    if (figures.empty() || (lacks_places && !fields.earlier_names().empty())) {
      return fields.refuse_as_incomplete(figures.empty() ? "\"figures\"" : "a place for each figure");
    }
    const auto edge_of = [](const Json& json) {
      return static_cast<Edge>(1 + choice_of(json, {"west", "east", "south", "north"}));
    };
    side.home = fields.get("home", edge_of).value_or(Edge::none);
    assign(fields, side.attributes);
    read_figures(figures, side);
    for (const Figure& figure : side.figures) claim_name(figure);
    side.count = fields.get("count", [&](const Json& json) { return strength_from(text_of(json), side); })
                     .value_or(static_cast<int>(side.figures.size()));
    warn_of_unfielded(fields, side);
  }

 private:
  // An entry named like one of another's copies changes that copy.
  void read_figures(const std::vector<Fields>& figures, Side& side) {
    std::unordered_map<std::string, std::size_t> copies;
    for (const Fields& fields : figures) {
      if (const auto copy = copies.find(fields.draft().name()); copy != copies.end() && !fields.has("copies")) {
        read_figure(fields, side.figures[copy->second]);
        continue;
      }
      Figure figure;
      fields.introduce(figure);
      if (book_.ground) {
        fields.needs({{"x"}, {"y"}});
      } else {
        warn_of_near_name(fields);
      }
      read_figure(fields, figure);
      const std::size_t first = side.figures.size();
      write_out(fields, std::move(figure), side);
      for (std::size_t i = first; i < side.figures.size() && fields.has("copies"); ++i)
        copies[side.figures[i].name] = i;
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
    const std::optional<int> copies = fields.get("copies", [](const Json& json) {
      check_bounds(whole_of(json), json.text, "copies", 1, std::nullopt);
      return whole_of(json);
    });
    admit(figure, static_cast<std::size_t>(copies.value_or(1)));
    if (!copies) return side.figures.push_back(std::move(figure));
    const auto spacing = fields.get("spacing", coordinate_pair_of).value_or(std::array<Coordinate, 2>());
    for (int i = 0; i < *copies; ++i) {
      Figure& copy = side.figures.emplace_back(figure);
      copy.name = fmt::format("{} {}", figure.name, i + 1);
      figure.about.clear();
      if (!figure.x || !figure.y) continue;
      copy.x = spaced_out(*figure.x, spacing[0], i);
      copy.y = spaced_out(*figure.y, spacing[1], i);
    }
  }

  void admit(const Figure& figure, std::size_t copies) {
    figures_ += copies;
    values_ += copies * figure.attributes.size();
    if (figures_ > limits::figures) {
      throw BadInput(figure.place,
                     fmt::format("this makes {} figures, over the limit of {}", figures_, limits::figures));
    }
    if (figures_ * book_.attributes.size() > limits::figure_attributes) {
      throw BadInput(figure.place, fmt::format("{} figures with {} attributes each are over the limit of {} in all",
                                               figures_, book_.attributes.size(), limits::figure_attributes));
    }
    if (values_ <= limits::json_values) return;
    throw BadInput(figure.place, fmt::format("with these copies the figures have more than the limit of {} values; "
                                             "set what they share on their side",
                                             limits::json_values));
  }

  // In the order in which the attributes were declared, so that the order of a roster's columns means nothing.
  void assign(const Fields& fields, std::vector<Assignment>& assignments) {
    const FormInfo& form = form_info(fields.draft().form);
    const std::size_t inherited = assignments.size();
    for (const Draft& member : fields.draft().members) {
      if (form.find(member.name()) != nullptr) continue;
      faults_.attempt([&] {
        const Attribute& attribute = attribute_named(member.json, fields.draft().form);
        assignments.push_back({{attribute.name, member.json.key_place()}, attribute_value(attribute, member.json)});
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

  void claim_name(const Figure& figure) {
    const auto [other, is_new] = names_.emplace(figure.name, figure.place);
    if (is_new) return;
    faults_.error(figure.place,
                  fmt::format("the name {} is used at {} too; every figure and side needs a name of its own",
                              in_quotes(figure.name), location(other->second)));
  }

  // With no ground a new figure needs nothing, so a misspelt one would go unnoticed.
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
  std::unordered_map<std::string, const Attribute*> attributes_;
  std::unordered_map<std::string, Place> names_;
  std::size_t figures_ = 0, values_ = 0;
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
