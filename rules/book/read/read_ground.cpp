#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"

namespace sandtable::rules {
namespace {

using CoordinatePair = std::array<Coordinate, 2>;

CoordinatePair extent_of(const Json& json) {
  CoordinatePair ends = coordinate_pair_of(json);
  if (!ends[0].formula && !ends[1].formula && ends[0].number > ends[1].number) {
    throw BadInput(ends[0].place, "the lower number comes first: [from, to]");
  }
  return ends;
}

const Coordinate& checked_positive(const Coordinate& length) {
  if (!length.formula && length.number <= 0) throw BadInput(length.place, "this must be more than 0");
  return length;
}

CoordinatePair table_size_of(const Json& json) {
  const CoordinatePair size = coordinate_pair_of(json);
  return {checked_positive(size[0]), checked_positive(size[1])};
}

void read_region(const Fields& fields, Region& region) {
  region.groups = fields.joined("group");
  if (fields.has("centre") || fields.has("radius")) {
    fields.needs({{"centre"}, {"radius"}});
    region.centre = fields.get("centre", coordinate_pair_of);
    const auto radius_of = [](const Json& json) -> Coordinate { return checked_positive(coordinate_of(json)); };
    region.radius = fields.get("radius", radius_of).value_or(Coordinate());
    return;
  }
  fields.needs({{"x"}, {"y"}});
  region.x = fields.get("x", extent_of).value_or(CoordinatePair());
  region.y = fields.get("y", extent_of).value_or(CoordinatePair());
}

}  // namespace

void read_ground(const Fields& file, Rulebook& book) {
  const std::optional<Fields> fields = file.record("ground");
  if (!fields) return;
  fields->needs({{"size"}});
  book.ground =
      Ground{fields->get("size", table_size_of).value_or(CoordinatePair()), fields->each<Region>("areas", read_region),
             fields->each<Region>("water", read_region), fields->each<Region>("crossings", read_region)};
  book.ground->about = fields->text("about");
  book.ground->basis = fields->basis();
}

}  // namespace sandtable::rules
