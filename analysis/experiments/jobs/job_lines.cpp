#include "analysis/experiments/jobs/job_lines.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <utility>

#include "analysis/experiments/vary.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable {
namespace {

using JsonLine = nlohmann::json;

// The library would cast 1.5, -1 or 1e300 to any type of integer without a word.
template <typename Value>
Value value_from(const JsonLine& json) {
  if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<Value>(json.get<std::uint64_t>())
                          : json.is_number_integer() && std::in_range<Value>(json.get<std::int64_t>());
    if (!fits) throw std::invalid_argument("not a whole number in range");
  }
  return json.get<Value>();
}

}  // namespace
}  // namespace sandtable

// As the library's NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE, but reading with value_from.
#define SANDTABLE_WRITE_FIELD(field) json[#field] = stored.field;
#define SANDTABLE_READ_FIELD(field) stored.field = value_from<decltype(stored.field)>(json.at(#field));
#define SANDTABLE_STORED_FIELDS(Type, ...)                                          \
  static void to_json(JsonLine& json, const Type& stored) {                         \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SANDTABLE_WRITE_FIELD, __VA_ARGS__))   \
  }                                                                                 \
  static void from_json(const JsonLine& json, std::type_identity_t<Type>& stored) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SANDTABLE_READ_FIELD, __VA_ARGS__))    \
  }

namespace sandtable::rules {

NLOHMANN_JSON_SERIALIZE_ENUM(Axis::Kind, {{Axis::Kind::label, "label"},
                                          {Axis::Kind::side, "side"},
                                          {Axis::Kind::figure, "figure"},
                                          {Axis::Kind::number, "number"}})
NLOHMANN_JSON_SERIALIZE_ENUM(MeasureInfo::Kind, {{MeasureInfo::Kind::outcome, "outcome"},
                                                 {MeasureInfo::Kind::ratio, "ratio"},
                                                 {MeasureInfo::Kind::share, "share"},
                                                 {MeasureInfo::Kind::distribution, "distribution"},
                                                 {MeasureInfo::Kind::automatic, "automatic"}})
SANDTABLE_STORED_FIELDS(Axis, kind, name, labels, named_in_cells, splits_divisor)
SANDTABLE_STORED_FIELDS(Series, measure, top, bottom, axes)
SANDTABLE_STORED_FIELDS(MeasureInfo, kind, name, title, about, per, percent, headline, never_negative, mean)
SANDTABLE_STORED_FIELDS(MeasurePlan, measures, series, counters)

}  // namespace sandtable::rules

namespace sandtable::analysis {
namespace {

// JSON has no NaN, so one is written as null.
double number_or_no_value(const JsonLine& number) { return number.is_null() ? no_value : number.get<double>(); }

}  // namespace

NLOHMANN_JSON_SERIALIZE_ENUM(
    Unit, {{Unit::number, "number"}, {Unit::percent, "percent"}, {Unit::change, "change"}, {Unit::points, "points"}})

static void to_json(JsonLine& json, const Datum& datum) {
  if (const auto* text = std::get_if<std::string>(&datum)) json = *text;
  if (const auto* whole = std::get_if<std::int64_t>(&datum)) json = *whole;
  if (const auto* number = std::get_if<double>(&datum)) json = *number;
  if (const auto* amount = std::get_if<Amount>(&datum)) json = {amount->value, amount->low, amount->high, amount->unit};
}

static void from_json(const JsonLine& json, Datum& datum) {
  if (json.is_string()) datum = json.get<std::string>();
  if (json.is_number_integer()) datum = value_from<std::int64_t>(json);
  if (json.is_number_float()) datum = json.get<double>();
  if (!json.is_array()) return;
  datum = Amount{number_or_no_value(json.at(0)), number_or_no_value(json.at(1)), number_or_no_value(json.at(2)),
                 json.at(3).get<Unit>()};
}

NLOHMANN_JSON_SERIALIZE_ENUM(Support, {{Support::sound, "sound"},
                                       {Support::few_games, "few games"},
                                       {Support::unvaried, "unvaried"},
                                       {Support::nearly, "nearly"}})
NLOHMANN_JSON_SERIALIZE_ENUM(SweepLayout, {{SweepLayout::wide, "wide"},
                                           {SweepLayout::long_form, "long"},
                                           {SweepLayout::pivot, "pivot"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Seating, {{Seating::none, "none"},
                                       {Seating::unlike, "unlike"},
                                       {Seating::alike, "alike"},
                                       {Seating::both_seats, "both seats"}})
SANDTABLE_STORED_FIELDS(DisplayTable, title, caption, columns, rows, marked)
SANDTABLE_STORED_FIELDS(SheetEntry, title, basis, about, lines, table)
SANDTABLE_STORED_FIELDS(SheetSection, title, entries)
SANDTABLE_STORED_FIELDS(RuleSheet, title, about, credits, sections)
SANDTABLE_STORED_FIELDS(Provenance, command, command_line, version, rules_hash)

static void to_json(JsonLine& json, const SweepAxis& axis) {
  json = {{"names", axis.names}, {"size", axis.size}, {"scattered", axis.scattered}};
  if (!axis.labelled.empty()) json["labelled"] = axis.labelled;
  if (!axis.in_step.empty()) json["in_step"] = axis.in_step;
}

static void from_json(const JsonLine& json, SweepAxis& stored) {
  SANDTABLE_READ_FIELD(names)
  SANDTABLE_READ_FIELD(size)
  SANDTABLE_READ_FIELD(scattered)
  if (json.contains("labelled")) SANDTABLE_READ_FIELD(labelled)
  if (json.contains("in_step")) SANDTABLE_READ_FIELD(in_step)
}

SANDTABLE_STORED_FIELDS(SweepColumn, name, title, percent, leads, wins)
SANDTABLE_STORED_FIELDS(Job, title, provenance, measures, all, precision, exact, axes, columns, points_hash, layout,
                        rules)
SANDTABLE_STORED_FIELDS(LimitsMet, games, step_limit, turn_limit)
SANDTABLE_STORED_FIELDS(PointResult, point, values, left_out, met, precise, unsolved)
SANDTABLE_STORED_FIELDS(PointPart, point, values, plan)

namespace {

std::string line_of(const JsonLine& json) { return json.dump(-1, ' ', false, JsonLine::error_handler_t::replace); }

// Totals are written as text, since most readers of JSON round numbers past 2^53.
sim::Wide total_from(const JsonLine& json) {
  constexpr std::size_t most_digits = 38;
  std::string_view digits = json.get_ref<const std::string&>();
  const bool negative = digits.starts_with('-');
  if (negative) digits.remove_prefix(1);
  if (digits.size() > most_digits || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument("not a total");
  }
  sim::Wide total = 0;
  for (const char digit : digits) total = 10 * total + (digit - '0');
  return negative ? -total : total;
}

JsonLine json_of_record(const PointPart& part) {
  JsonLine json = part;
  json["games"] = part.tally.games;
  JsonLine& rows = json["rows"] = JsonLine::array();
  for (const auto& [row, totals] : part.tally.rows) {
    rows.push_back({row.counter, row.key, fmt::format("{}", totals.sum), fmt::format("{}", totals.squares)});
    if (totals.below_zero != 0) rows.back().push_back(fmt::format("{}", totals.below_zero));
  }
  JsonLine& products = json["products"] = JsonLine::array();
  for (const auto& [pair, total] : part.tally.products) {
    products.push_back(
        {pair.first.counter, pair.first.key, pair.second.counter, pair.second.key, fmt::format("{}", total)});
  }
  return json;
}

// Reports use these numbers as indexes.
void check_references(const rules::MeasurePlan& plan) {
  const auto check = [&](int measure) {
    if (measure < 0 || measure >= std::ssize(plan.measures)) throw std::invalid_argument("no such measure");
  };
  for (const rules::Series& series : plan.series) check(series.measure);
  for (const rules::MeasureInfo& measure : plan.measures) {
    if (measure.mean >= 0 || measure.kind == rules::MeasureInfo::Kind::distribution) check(measure.mean);
  }
}

bool has_possible_size(const Job& job) {
  std::size_t points = 1;
  for (const SweepAxis& axis : job.axes) {
    if (axis.size == 0 || axis.size > max_points / points) return false;
    points *= axis.size;
  }
  return job.provenance.trials != 0;
}

bool is_table_of_matchups(const Job& job) {
  if (job.axes.size() != 2 || job.axes[0].names.size() != 1 || job.axes[1].names.size() != 1) return false;
  return job.seating == Seating::unlike || job.axes[0].size == job.axes[1].size;
}

PointPart part_from(const JsonLine& json) {
  const auto row_at = [](const JsonLine& list, std::size_t at) {
    return rules::RowId{value_from<std::int32_t>(list.at(at)), value_from<std::int32_t>(list.at(at + 1))};
  };
  auto part = json.get<PointPart>();
  check_references(part.plan);
  part.tally.games = value_from<std::uint64_t>(json.at("games"));
  for (const JsonLine& row : json.at("rows")) {
    part.tally.rows[row_at(row, 0)] = {total_from(row.at(2)), total_from(row.at(3)),
                                       row.size() > 4 ? total_from(row[4]) : 0};
  }
  for (const JsonLine& pair : json.at("products")) {
    part.tally.products[{row_at(pair, 0), row_at(pair, 2)}] = total_from(pair.at(4));
  }
  return part;
}

JsonLine json_of_record(const PointResult& result) {
  JsonLine json = result;
  JsonLine& numbers = json["estimates"] = JsonLine::array();
  for (const Estimate& estimate : result.estimates) {
    for (const double number : {estimate.value, estimate.low, estimate.high}) numbers.push_back(number);
  }
  for (std::size_t column = 0; column < result.estimates.size(); ++column) {
    const Support support = result.estimates[column].support;
    if (support != Support::sound) json["support"].push_back(JsonLine::array({column, support}));
  }
  for (const auto& [side, share] : result.wins) {
    json["wins"].push_back(JsonLine::array({side, share.value, share.low, share.high}));
  }
  return json;
}

PointResult result_from(const JsonLine& json, std::size_t columns) {
  auto result = json.get<PointResult>();
  const JsonLine& numbers = json.at("estimates");
  for (std::size_t at = 0; result.left_out.empty() && at < 3 * columns; at += 3) {
    result.estimates.push_back({number_or_no_value(numbers.at(at)), number_or_no_value(numbers.at(at + 1)),
                                number_or_no_value(numbers.at(at + 2))});
  }
  for (const JsonLine& entry : json.value("support", JsonLine::array())) {
    const auto column = value_from<std::size_t>(entry.at(0));
    if (column >= result.estimates.size()) throw std::invalid_argument("no such column");
    result.estimates[column].support = entry.at(1).get<Support>();
  }
  for (const JsonLine& entry : json.value("wins", JsonLine::array())) {
    const Estimate share{entry.at(1).get<double>(), entry.at(2).get<double>(), entry.at(3).get<double>()};
    result.wins.push_back({entry.at(0).get<std::string>(), share});
  }
  return result;
}

template <typename Decoded, typename Decoder>
std::optional<Decoded> decode_line(std::string_view line, const Decoder& decoder) {
  // A power cut can leave zeros in a file, and the parser would take the first of them for the end.
  if (line.find('\0') != std::string_view::npos) return std::nullopt;
  try {
    return decoder(JsonLine::parse(line));
  } catch (const JsonLine::exception&) {
    return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace

std::string heading_line(std::string_view kind, Shard shard) {
  return fmt::format(R"({{"format":{},"kind":"sandtable {}","shard":{},"of":{}}})", job_format, kind, shard.number,
                     shard.of);
}

std::string job_line(const Job& job) {
  JsonLine json = job;
  if (job.seating != Seating::none) json["matchups"] = {{"seating", job.seating}, {"terms", job.terms}};
  if (!job.best_play.empty()) json["best_play"] = job.best_play;
  json["seed"] = job.provenance.seed.value_or(0);
  json["trials"] = job.provenance.trials.value_or(0);
  return line_of(json);
}

std::string record_line(const Record& record) {
  const auto with_method = [](const auto& held) {
    JsonLine json = json_of_record(held);
    if (!held.method.empty()) json["method"] = held.method;
    return json;
  };
  return line_of(std::visit(with_method, record));
}

std::string ending_line(std::uint32_t checksum) { return fmt::format(R"({{"crc32":"{:08x}"}})", checksum); }

bool is_ending(std::string_view line) { return line.starts_with(R"({"crc32":)") && line.ends_with('}'); }

std::optional<Shard> read_heading(std::istream& file, std::string_view kind, const std::string& path) {
  std::array<char, 1024> line{};  // the file may be anything, with no line end in gigabytes
  file.getline(line.data(), line.size());
  return decode_line<Shard>(line.data(), [&](const JsonLine& json) -> std::optional<Shard> {
    if (json.at("kind") != "sandtable " + std::string(kind)) return std::nullopt;
    if (json.at("format").get<double>() > job_format) {
      throw rules::BadInput(
          fmt::format("'{}' is of format {}, and this sandtable reads up to format {}; use a newer one",
                      rules::printable(path), json.at("format").dump(), job_format));
    }
    const Shard shard{value_from<std::uint64_t>(json.at("shard")), value_from<std::uint64_t>(json.at("of"))};
    if (shard.number < 1 || shard.number > shard.of || shard.of > Shard::most) return std::nullopt;
    return shard;
  });
}

std::optional<Job> decode_job(std::string_view line) {
  return decode_line<Job>(line, [](const JsonLine& json) -> std::optional<Job> {
    auto job = json.get<Job>();
    if (!job.exact) {
      job.provenance.seed = value_from<std::uint64_t>(json.at("seed"));
      job.provenance.trials = value_from<std::uint64_t>(json.at("trials"));
    }
    job.best_play = json.value("best_play", "");
    if (json.contains("matchups")) {
      job.seating = json["matchups"].at("seating").get<Seating>();
      job.terms = json["matchups"].at("terms").get<std::string>();
      if (!is_table_of_matchups(job)) return std::nullopt;
    }
    if (!has_possible_size(job)) return std::nullopt;
    return job;
  });
}

std::optional<Record> decode_record(std::string_view line, const Job& job) {
  return decode_line<Record>(line, [&](const JsonLine& json) -> std::optional<Record> {
    if (json.at("values").size() != job.varied_names().size()) return std::nullopt;
    Record record = json.contains("plan") ? Record(part_from(json)) : Record(result_from(json, job.columns.size()));
    std::visit([&](auto& held) { held.method = json.value("method", ""); }, record);
    return record;
  });
}

}  // namespace sandtable::analysis
