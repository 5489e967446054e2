#include "rules/text/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <unordered_map>

#include "rules/text/faults.hpp"
#include "rules/text/json_syntax.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// Builds the tree from the parser's events. The parser gives no positions, so a cursor follows it token by token.
class JsonBuilder : public nlohmann::json_sax<nlohmann::ordered_json> {
 public:
  explicit JsonBuilder(const std::shared_ptr<const Source>& source)
      : source_(source), strict_(strict_json_text(source)) {}

  Json build() {
    nlohmann::ordered_json::sax_parse(strict_, this);
    faults_.throw_if_any();
    return std::move(root_);
  }

  bool null() override { return add_word(Json::Kind::null, "null"); }
  bool boolean(bool value) override { return add_word(Json::Kind::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add_integer(fmt::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_integer(fmt::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& written) override {
    return add_word(Json::Kind::number, strict_.substr(next_token(), written.size()));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool string(string_t& value) override { return add(begin_value(Json::Kind::string, take_string(value))); }
  bool start_object(std::size_t /*size*/) override { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& value) override {
    key_ = take_string(trimmed(value));
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::ordered_json::exception& /*fault*/) override {
    const Json* innermost = open_.empty() ? nullptr : &open_.back();
    faults_.add(explain_json_stop(source_, strict_, {cursor_, innermost, key_.has_value()}));
    return false;
  }

 private:
  [[nodiscard]] std::size_t next_token() const { return strict_.find_first_not_of(" \t\n\r,:", cursor_); }

  Place take(std::size_t length) {
    const std::size_t offset = next_token();
    cursor_ = offset + length;
    return {source_, offset, length};
  }

  Text take_string(std::string_view value) {
    const Place quoted = take(json_token_length(std::string_view(strict_).substr(next_token())));
    return {composed(value), {source_, quoted.offset + 1, quoted.length - 2}};
  }

  Json begin_value(Json::Kind kind, Text text) {
    if (++values_ > limits::json_values) {
      throw BadInput(text.place, fmt::format("the file has more than the limit of {} values", limits::json_values));
    }
    Json value{kind, std::move(text)};
    if (!open_.empty()) value.text.place.path = open_.back().text.place.path;
    if (key_) {
      value.text.place.path = path_to(value.text.place.path, key_->value);
      value.key = std::move(*key_);
      key_.reset();
    }
    return value;
  }

  bool add(Json value) {
    (open_.empty() ? root_ : open_.back().items.emplace_back()) = std::move(value);
    return true;
  }

  bool add_word(Json::Kind kind, const std::string& word) { return add(begin_value(kind, {word, take(word.size())})); }

  bool add_integer(const std::string& digits) {
    return add_word(Json::Kind::number, digits == "0" && strict_[next_token()] == '-' ? "-0" : digits);
  }

  bool open(Json::Kind kind) {
    open_.push_back(begin_value(kind, {"", take(1)}));
    if (open_.size() <= limits::nesting) return true;
    throw BadInput(open_.back().text.place,
                   fmt::format("brackets are nested deeper than the limit of {}", limits::nesting));
  }

  bool close() {
    take(1);
    Json value = std::move(open_.back());
    open_.pop_back();
    if (value.is(Json::Kind::object)) refuse_duplicate_keys(value);
    return add(std::move(value));
  }

  void refuse_duplicate_keys(const Json& object) {
    std::unordered_map<std::string_view, const Json*> seen;
    for (const Json& member : object.items) {
      const auto [first, is_new] = seen.emplace(member.key.value, &member);
      if (is_new) continue;
      faults_.error(member.key_place(), fmt::format("duplicate key {}: it is given at {} too; keep one of them",
                                                    in_quotes(member.key.value), location(first->second->key.place)));
    }
  }

  std::shared_ptr<const Source> source_;
  std::string strict_;
  std::size_t cursor_ = 0;
  std::size_t values_ = 0;
  std::optional<Text> key_;  // read, and waiting for its value
  std::vector<Json> open_;
  Json root_;
  Faults faults_;
};

}  // namespace

const Json* Json::find(std::string_view name) const {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Json& item) { return item.key.value == name; });
  return is(Kind::object) && found != items.end() ? &*found : nullptr;
}

Place Json::key_place() const {
  if (!key.place.source) return text.place;
  return {key.place.source, key.place.offset, key.place.length, text.place.path};
}

Json parse_json(const std::shared_ptr<const Source>& source) { return JsonBuilder(source).build(); }

std::size_t count_values(const Json& json) {
  std::size_t count = 1;
  for (const Json& item : json.items) count += count_values(item);
  return count;
}

std::string path_to(std::string_view path, std::string_view key) {
  constexpr std::size_t longest = 160;  // every value holds a copy
  if (const std::size_t bracket = key.find('('); bracket != std::string_view::npos && bracket > 0) {
    if (key[bracket - 1] != ' ') key = key.substr(0, bracket);
  }
  if (path.size() + key.size() > longest) return std::string(path);
  return path.empty() ? std::string(key) : std::string(path) + '.' + std::string(key);
}

std::string json_quoted(std::string_view text) {
  return nlohmann::ordered_json(text).dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace sandtable::rules
