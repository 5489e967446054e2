#include "cli/search_options.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

double parse_search_effort(const std::string& typed) {
  constexpr double least = 0.01;
  constexpr double most = 1000;
  const std::optional<double> effort = rules::parse_number(typed);
  if (effort && *effort >= least && *effort <= most) return *effort;
  throw rules::BadInput(fmt::format("--effort is a number from {} to {}, such as 0.25 or 4, not {}", least, most,
                                    rules::in_quotes(typed)));
}

analysis::MethodWanted parse_search_method(const std::string& typed) {
  if (typed == "exact") return analysis::MethodWanted::exact;
  if (typed == "learn") return analysis::MethodWanted::learn;
  throw rules::BadInput(fmt::format("--method is exact or learn, not {}", rules::in_quotes(typed)));
}

}  // namespace

Options search_options() {
  return {
      {"for", name_value("SIDE"), "Improve only this side's play; the others keep to their scripts"},
      {"goal", name_value("M"),
       "Play for this measure, not to win: the first side makes it large and the others small; -M turns that round"},
      {"effort", form_value<parse_search_effort>("N"),
       "How hard to search, as in 0.25 or 4; learning takes that many times as long (default 1)"},
      {"method", form_value<parse_search_method>("NAME"),
       "exact or learn (default: exact if the game is small enough)"}};
}

analysis::PlayRequest play_request(const Invocation& call) {
  const Arguments& given = call.arguments();
  analysis::PlayRequest request{.side = given.text("for"), .goal = given.text("goal"), .seed = seed(call)};
  if (const auto effort = given.text("effort")) request.effort = parse_search_effort(*effort);
  if (const auto method = given.text("method")) request.method = parse_search_method(*method);
  return request;
}

Options best_play_options(const std::string& where) {
  Options options{{"best-play", flag(), "Find how to play " + where + ", as 'solve' does, and play so"}};
  for (Option& option : search_options()) {
    option.help = "With --best-play. " + option.help;
    options.push_back(std::move(option));
  }
  return options;
}

std::optional<analysis::PlayRequest> best_play_request(const Invocation& call) {
  if (call.arguments().has("best-play")) return play_request(call);
  for (const Option& option : search_options()) {
    if (const auto value = call.arguments().text(option.name)) {
      throw rules::BadInput(fmt::format("--{} {}: that is for a search for good play; add --best-play", option.name,
                                        rules::printable(*value)));
    }
  }
  return std::nullopt;
}

}  // namespace sandtable::cli
