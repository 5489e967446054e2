#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cctype>

#include "cli/count.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

namespace po = boost::program_options;

const Option* option_named(const Command& command, std::string_view name) {
  const auto found = std::ranges::find(command.options, name, &Option::name);
  return found == command.options.end() ? nullptr : &*found;
}

std::string without_dashes(std::string_view word) {
  return std::string(word.substr(std::min(word.find_first_not_of('-'), word.size())));
}

[[noreturn]] void refuse_unknown_option(const Command& command, const std::string& typed) {
  const std::string name = without_dashes(typed.substr(0, typed.find('=')));
  std::vector<std::string> own{"help"};
  for (const Option& option : command.options) own.push_back(option.name);
  std::vector<std::string> owners;
  for (const Command& other : all_commands()) {
    if (other.name != command.name && option_named(other, name) != nullptr) owners.push_back(other.name);
  }
  const auto begun = std::ranges::find_if(own, [&](const std::string& whole) { return whole.starts_with(name); });
  const std::string likely = begun != own.end() ? *begun : rules::closest(name, own);
  std::string advice = fmt::format("'sandtable {} --help' lists them", command.name);
  if (!likely.empty()) advice = fmt::format("did you mean '--{}'?", likely);
  if (!owners.empty() && begun == own.end()) advice = fmt::format("it belongs to {}", fmt::join(owners, ", "));
  throw rules::BadInput(fmt::format("{} has no option {}; {}", command.name, rules::in_quotes(typed), advice));
}

[[noreturn]] void refuse_missing_value(const Option& option) {
  throw rules::BadInput(fmt::format("--{0} needs a value: --{0} {1}", option.name, option.value.placeholder));
}

// Every value stays text: the library would wrap -1 round and refuse 1e6.
std::vector<po::option> split_into_options(const Command& command, const std::vector<std::string>& words) {
  po::options_description described;
  for (const Option& option : command.options) {
    described.add_options()(option.name.c_str(), new po::untyped_value(option.is_flag()));
  }
  namespace style = po::command_line_style;
  try {
    return po::command_line_parser(words)
        .options(described)
        .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
        .run()
        .options;
  } catch (const po::error_with_option_name& error) {
    const Option* option = option_named(command, without_dashes(error.get_option_name()));
    if (option == nullptr) refuse_unknown_option(command, error.get_option_name());
    if (!option->is_flag()) refuse_missing_value(*option);
    throw rules::BadInput(fmt::format("--{} takes no value", option->name));
  }
}

// "-t", "-trials", and the dash that a word processor makes of two hyphens; but not "-" or a formula like "-d6".
bool is_misspelt_option(const std::string& word) {
  if (word.starts_with("–") || word.starts_with("—")) {
    throw rules::BadInput(rules::in_quotes(word) + " begins with a typeset dash; type two hyphens, --");
  }
  const auto in_a_name = [](unsigned char letter) { return std::isalpha(letter) != 0 || letter == '-'; };
  return word.size() > 1 && word[0] == '-' && std::ranges::all_of(word, in_a_name);
}

void check_operands(const Command& command, const std::vector<std::string>& given) {
  std::vector<std::string> wanted = rules::split_outside_brackets(command.operands, ' ');
  std::erase(wanted, "");
  const auto needed = std::ranges::count_if(wanted, [](const std::string& name) { return name[0] != '['; });
  if (std::ssize(given) < needed) {
    throw rules::BadInput(
        fmt::format("{0} needs {1}; 'sandtable {0} --help' has examples", command.name, command.operands));
  }
  if (given.size() <= wanted.size() || command.operands.find("...") != std::string::npos) return;
  const std::string& stray = given[wanted.size()];
  const char* advice = "each option takes one value, and a value with spaces needs quotes";
  if (stray.ends_with(".json")) advice = "an overlay needs --with before it";
  if (stray.find('=') != std::string::npos) advice = "each NAME=VALUE needs its own option, such as --set, before it";
  throw rules::BadInput(fmt::format("unexpected {}; {}", rules::in_quotes(stray), advice));
}

}  // namespace

Arguments::Arguments(const Command& command, const std::vector<std::string>& words) {
  for (const Option& option : command.options) known_.insert(option.name);
  for (const po::option& found : split_into_options(command, words)) {
    const std::string value = found.value.empty() ? "" : found.value.front();
    const Option* option = option_named(command, found.string_key);
    if (option == nullptr) {
      if (is_misspelt_option(value)) refuse_unknown_option(command, value);
      operands_.push_back(value);
      continue;
    }
    if (!option->is_flag() && (value.empty() || value.starts_with("--"))) refuse_missing_value(*option);
    if (has(option->name) && !option->repeats && !option->is_flag()) {
      throw rules::BadInput(fmt::format("--{} is given twice", option->name));
    }
    if (option->value.kind == OptionValue::Kind::form) option->value.parse(value);
    if (option->value.kind == OptionValue::Kind::count) {
      counts_[option->name] = parse_count(value, "--" + option->name, option->value.least, option->value.most);
    }
    options_[option->name].push_back(value);
  }
  check_operands(command, operands_);
}

bool Arguments::has(std::string_view option) const { return options_.contains(option); }

std::optional<std::string> Arguments::text(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return all(option).back();
}

std::vector<std::string> Arguments::all(std::string_view option) const {
  const auto found = options_.find(option);
  return found == options_.end() ? std::vector<std::string>{} : found->second;
}

std::vector<std::string> Arguments::list(std::string_view option) const {
  std::vector<std::string> items;
  for (const std::string& value : all(option)) {
    std::ranges::move(rules::split_outside_brackets(value, ','), std::back_inserter(items));
  }
  return items;
}

std::optional<std::uint64_t> Arguments::count(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return counts_.at(std::string(option));
}

void Arguments::refuse_both(std::string_view option, std::string_view other, std::string_view reason) const {
  if (has(option) && has(other)) {
    throw rules::BadInput(fmt::format("--{} cannot go with --{}: {}", option, other, reason));
  }
}

}  // namespace sandtable::cli
