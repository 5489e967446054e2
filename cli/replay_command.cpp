#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "analysis/replay/map_page.hpp"
#include "analysis/replay/search.hpp"
#include "analysis/replay/story_text.hpp"
#include "analysis/writers/json.hpp"
#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

struct ChosenGame {
  sim::Trace trace;
  std::string why;
  std::optional<std::uint64_t> number;  // absent with the user's own dice
};

// Opened before any search, so that a bad path wastes no work.
class ReplayOutputs {
 public:
  ReplayOutputs(const Invocation& call, const rules::Rulebook& book) : request_(output_request(call)) {
    html_ = open(request_.path_of("html"), book);
    csv_ = open(request_.path_of("csv"), book);
    json_ = open(request_.path_of("json"), book);
  }

  void write(const analysis::Story& story, const analysis::Report& report, const rules::Program& program,
             const sim::Trace& trace) {
    if (html_) html_->write(analysis::map_page(story, program, trace));
    if (csv_) analysis::write_csv(report.data, request_.dialect, *csv_);
    if (json_) analysis::write_json(report, *json_);
    for (analysis::OutputFile& file : files_) file.finish();
    for (analysis::OutputFile& file : files_) file.commit();
    if (request_.quiet || std::ranges::any_of(files_, &analysis::OutputFile::is_standard_output)) return;
    Invocation::print(analysis::story_text(story, program, trace, analysis::standard_output_style()));
  }

 private:
  analysis::OutputFile* open(const std::optional<std::string>& path, const rules::Rulebook& book) {
    if (!path) return nullptr;
    analysis::OutputFile& file = files_.emplace_back(*path, book.files);
    if (std::any_of(files_.begin(), files_.end() - 1, [&](const auto& other) { return file.same_target(other); })) {
      throw rules::BadInput(fmt::format("two outputs cannot both go to {}", rules::in_quotes(*path)));
    }
    return &file;
  }

  analysis::OutputRequest request_;
  std::deque<analysis::OutputFile> files_;
  analysis::OutputFile *html_ = nullptr, *csv_ = nullptr, *json_ = nullptr;
};

// Only the game can tell whether a named die has a face, or a deck a card.
std::vector<std::string> parse_faces(const std::string& typed, bool has_names) {
  constexpr std::string_view separators = ",; \t\r\n";
  std::vector<std::string> faces;
  for (std::size_t at = typed.find_first_not_of(separators); at != std::string::npos;) {
    const std::size_t end = std::min(typed.find_first_of(separators, at), typed.size());
    const std::optional<int> face = rules::parse_whole_number(typed.substr(at, end - at));
    if (!has_names && (!face || *face < 0)) {
      throw rules::BadInput(rules::typed_text("--dice", typed).part(at, end - at),
                            "expected the face of a die; give one number for each die, as in 30,13,5,6");
    }
    faces.push_back(face ? std::to_string(*face) : typed.substr(at, end - at));
    at = typed.find_first_not_of(separators, end);
  }
  return faces;
}

analysis::Wanted game_wanted(const Arguments& arguments, const rules::Rulebook& book) {
  analysis::Wanted wanted;
  if (const auto where = arguments.text("where")) wanted.where = rules::typed_text("--where", *where);
  if (const auto most = arguments.text("most")) wanted.most = rules::typed_text("--most", *most);
  if (arguments.has("longest-chain")) {
    const std::optional<std::string> measure = analysis::chain_measure(book);
    if (!measure)
      throw rules::BadInput(
          "--longest-chain: these rules measure no chains; try --most turns, or --most with an event");
    wanted.most = rules::typed_text("--longest-chain", *measure);
  }
  return wanted;
}

ChosenGame search_for_game(Invocation& call, const rules::Rulebook& book, const rules::Program& program,
                           const analysis::Wanted& wanted) {
  const sim::Games games{.seed = seed(call), .count = effort(call).trials};
  std::atomic<std::uint64_t> searched = 0;
  const Progress progress(call, fmt::format("Searching {} games", analysis::show_count(games.count)),
                          [&] { return static_cast<double>(searched) / static_cast<double>(games.count); });
  const std::optional<analysis::FoundGame> found = analysis::find_game(book, wanted, games, call.runner(), searched);
  const std::string condition = wanted.where ? " where " + wanted.where->value : "";
  if (!found) {
    throw std::runtime_error(fmt::format("among {} games there is none{}; --trials searches more",
                                         analysis::show_count(games.count), rules::printable(condition)));
  }
  std::string why = "the first" + condition;
  if (wanted.most) {
    why = fmt::format("{} reaches {}, the most in {} games{}", wanted.most->value, found->amount,
                      analysis::show_count(games.count), condition.empty() ? "" : "," + condition);
  }
  return {sim::trace(program, games.seed, found->game),
          fmt::format("Game {} of seed {}: {}", found->game, games.seed, why), found->game};
}

ChosenGame choose_game(Invocation& call, const rules::Rulebook& book, const rules::Program& program) {
  const Arguments& arguments = call.arguments();
  const analysis::Wanted wanted = game_wanted(arguments, book);
  if (wanted.where || wanted.most) return search_for_game(call, book, program, wanted);
  const bool has_names = !book.dice.empty() || std::ranges::any_of(book.profiles, &rules::ProfileSet::is_deck);
  if (const auto dice = arguments.text("dice"))
    return {sim::trace_typed(program, parse_faces(*dice, has_names), seed(call)), "Played with your own dice"};
  const std::uint64_t game = arguments.count("trial").value_or(1);
  return {sim::trace(program, seed(call), game), fmt::format("Game {} of seed {}", game, seed(call)), game};
}

void refuse_rival_choices(const Arguments& arguments) {
  constexpr std::string_view reason = "each of them chooses the game";
  arguments.refuse_both("trial", "dice", reason);
  arguments.refuse_both("most", "longest-chain", reason);
  bool searches = false;
  for (const char* search : {"where", "most", "longest-chain"}) {
    arguments.refuse_both("trial", search, reason);
    arguments.refuse_both("dice", search, reason);
    searches = searches || arguments.has(search);
  }
  if (arguments.has("trials") && !searches && !arguments.has("trial") && !arguments.has("dice")) {
    throw rules::BadInput(
        "--trials is how many games --where, --most or --longest-chain searches; did you mean '--trial'?");
  }
}

ExitStatus perform_replay(Invocation& call) {
  refuse_rival_choices(call.arguments());
  const rules::Rulebook book = load_rules(call);
  const rules::Program program = compile_rules(call, book, {.narrate = true});
  ReplayOutputs outputs(call, book);
  const auto [trace, why, number] = choose_game(call, book, program);

  analysis::Story story = analysis::tell(book, program, trace, call.arguments().has("verbose"));
  story.subtitle = why;
  analysis::Report report{.title = story.title,
                          .subtitle = why,
                          .findings = {story.lines.back().text},
                          .provenance = provenance(call, book),
                          .data = analysis::moment_table(story, program, trace)};
  report.provenance.seed = seed(call);
  report.facts = {{"trial", number ? analysis::Datum(static_cast<std::int64_t>(*number)) : analysis::Datum()},
                  {"ending", analysis::ending_name(trace.ending)},
                  {"winner", trace.winner < 0 ? analysis::Datum() : analysis::Datum(program.sides[trace.winner].name)}};
  outputs.write(story, report, program, trace);

  if (trace.ending == sim::Trace::Ending::fault) throw rules::BadInput(trace.faults);
  if (trace.unused_dice > 0) call.warn(fmt::format("the game ended with {} of your dice unused", trace.unused_dice));
  return exit_done;
}

Options replay_outputs() {
  Options options = output_options();
  std::erase_if(options, [](const Option& option) { return option.name != "csv-dialect"; });
  return join({{{"html", path_value(), "Write the game as a map to step through, as one page that works offline"},
                {"json", path_value(), "Write its moments as JSON; for any output, FILE - is standard output"},
                {"csv", path_value(), "Write them as CSV, a row each"}},
               options});
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Tell one game, throw by throw",
      .operands = "SCENARIO",
      .about =
          "Tells a game of a run, or one played with your own dice, with each target number. The links of a chain "
          "are numbered and stand indented under their cause.\n\n"
          "--where and --most take a formula about the finished game. It can use 'winner', 'turn', any attribute, the "
          "name of an event or a measure (this game's count), and of a measure per chain (this game's largest).",
      .options =
          join({{{"trial", count_value("N", 1, max_trials), "Tell game N of the run with the same seed (default 1)"},
                 {"dice", name_value("LIST"), "Play with these throws, one for each die, until they run out"},
                 {"longest-chain", flag(), "Tell the game with the longest chain"},
                 {"where", name_value("CONDITION"), "Tell the first game that meets the condition"},
                 {"most", name_value("FORMULA"), "Tell the game in which the formula is largest"},
                 {"verbose", flag(), "Also tell each action and event, and what the rules keep quiet"}},
                rule_options(),
                play_options("Games to search"),
                replay_outputs()}),
      .examples = {{"Game 7, and a map of it", "sandtable replay bridge_ambush --trial 7 --html game.html"},
                   {"Your own throws", "sandtable replay opening_duel --dice 30,13,5,6,54,90,70"},
                   {"The longest chain of 10,000 games",
                    "sandtable replay bridge_ambush --longest-chain --trials 10000"},
                   {"A game of a kind", "sandtable replay bridge_ambush --where 'winner is colonials and melees > 1'"}},
      .perform = perform_replay};
}

}  // namespace sandtable::cli
