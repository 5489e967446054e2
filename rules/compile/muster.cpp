#include "rules/compile/muster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "rules/book/figures.hpp"
#include "rules/book/read/values.hpp"
#include "rules/compile/bind/deployment.hpp"
#include "rules/compile/spread.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

void change_copy(Figure& copy, const Figure& changes) {
  if (changes.x) copy.x = changes.x;
  if (changes.y) copy.y = changes.y;
  for (const Assignment& own : changes.attributes) {
    std::erase_if(copy.attributes, [&](const Assignment& old) { return old.attribute.value == own.attribute.value; });
    copy.attributes.push_back(own);
  }
}

class Muster {
 public:
  explicit Muster(const Rulebook& book) : context_(book, false), limit_(book) {
    context_.report(context_.names.clashes());
    number_entities(context_);
    if (book.ground) layout_ = bind_layout(context_, *book.ground);
    for (const Side& side : book.sides) names_.emplace(side.name, side.place);
  }

  Rulebook write_out() {
    Rulebook book = context_.book;
    for (Side& side : book.sides) {
      if (!context_.errors.empty()) break;
      write_out(side);
    }
    if (!context_.errors.empty()) throw BadInput(std::move(context_.errors));
    return book;
  }

 private:
  void write_out(Side& side) {
    const std::vector<Figure> listed = std::exchange(side.figures, {});
    const auto unfielded = listed.begin() + side.count;
    std::for_each(listed.begin(), unfielded, [&](const Figure& figure) { add_listed(side, figure); });
    for (const Army& army : std::exchange(side.armies, {})) add_army(side, army);
    side.count = static_cast<int>(side.figures.size());
    if (side.deploy) place(side, *side.deploy);
    side.deploy.reset();
    std::for_each(unfielded, listed.end(), [&](const Figure& figure) { add_listed(side, figure); });
    for (const Figure& figure : side.figures) {
      if (std::optional<Diagnostic> clash = claim_figure_name(names_, figure)) context_.report({*clash});
    }
  }

  int count_of(const Formula& formula) {
    const Ref count = context_.attempt([&] { return context_.build.constant(bind_figure_count(context_, formula)); });
    return count != nullptr ? count->value() : 0;
  }

  void add_listed(Side& side, Figure figure) {
    if (figure.changes_copy) {
      const auto copy = std::ranges::find(side.figures, figure.name, &Figure::name);
      if (copy != side.figures.end()) change_copy(*copy, figure);
    } else if (const std::optional<Copies> copies = std::exchange(figure.copies, std::nullopt)) {
      add_numbered(side, std::move(figure), count_of(copies->count), copies->spacing);
    } else {
      limit_.admit(figure, 1);
      side.figures.push_back(std::move(figure));
    }
  }

  void add_numbered(Side& side, Figure figure, int count, const std::array<Coordinate, 2>& spacing) {
    limit_.admit(figure, count);
    add_copies(side.figures, std::move(figure), count, spacing);
  }

  void add_army(Side& side, const Army& army) {
    for (const Army::Count& count : army.counts) {
      if (!count.figures) continue;
      Figure figure;
      figure.name = army_figure_name(side, count.label);
      figure.place = count.figures.text().place;
      figure.attributes.push_back({army.attribute, label_formula(count.label, figure.place)});
      add_numbered(side, std::move(figure), count_of(count.figures), {});
    }
  }

  void place(Side& side, const Text& area) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(side.figures, [](const Figure& one) { return !one.x; }));
    const auto spots = spread_over(layout_, *std::ranges::find(layout_.areas, area.value, &Shape::name), count);
    if (spots.size() < count) {
      throw BadInput(area.place, fmt::format("there is no room to deploy in {}: it is under water or off the table",
                                             in_quotes(area.value)));
    }
    auto spot = spots.begin();
    for (Figure& figure : side.figures) {
      if (figure.x) continue;
      figure.x = Coordinate{(*spot)[0], {}, area.place};
      figure.y = Coordinate{(*spot)[1], {}, area.place};
      ++spot;
    }
  }

  Context context_;
  FigureLimit limit_;
  Layout layout_;
  std::unordered_map<std::string, Place> names_;
};

}  // namespace

std::optional<Rulebook> mustered(const Rulebook& book) {
  const auto is_settled = [](const Side& side) {
    return side.armies.empty() && !side.deploy && !has_variable_copies(side);
  };
  if (std::ranges::all_of(book.sides, is_settled)) return std::nullopt;
  return Muster(book).write_out();
}

std::string army_figure_name(const Side& side, const std::string& label) {
  std::string words = label;
  std::ranges::replace(words, '_', ' ');
  return side.name + ' ' + words;
}

}  // namespace sandtable::rules
