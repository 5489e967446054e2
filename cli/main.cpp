// Finds the command, performs it, and turns whatever goes wrong into a message and an exit status.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <new>

#include "cli/help.hpp"
#include "cli/invocation.hpp"
#include "cli/reporting.hpp"
#include "platform/platform.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

static_assert(exit_interrupted == platform::interrupted_status);

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

Command command_named(const std::string& name) {
  std::vector<std::string> names;
  for (Command& command : all_commands()) {
    if (command.name == name) return std::move(command);
    names.push_back(command.name);
  }
  if (name.ends_with(".json")) {
    throw rules::BadInput(fmt::format("the command comes first, as in 'sandtable run {}'", rules::printable(name)));
  }
  names.insert(names.end(), {"--help", "--version"});
  const std::string likely = rules::closest(name, names);
  throw rules::BadInput(
      fmt::format("unknown command {}; {}", rules::in_quotes(name),
                  likely.empty() ? "'sandtable --help' lists them" : "did you mean '" + likely + "'?"));
}

ExitStatus dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_error(general_help());
    return exit_bad_input;
  }
  if (words[0] == "--version") {
    Invocation::print("sandtable " + version() + "\n");
  } else if (words[0] == "help" || asks_for_help(words[0])) {
    Invocation::print(words.size() > 1 ? command_help(command_named(words[1])) : general_help());
  } else if (const Command command = command_named(words[0]); std::ranges::any_of(words, asks_for_help)) {
    Invocation::print(command_help(command));
  } else {
    Invocation call(command, {words.begin() + 1, words.end()}, platform::watch_for_signals());
    return command.perform(call);
  }
  return exit_done;
}

ExitStatus fail(ExitStatus status, const std::string& message, bool has_place = false) {
  print_error((has_place ? "" : "sandtable: ") + message + (message.ends_with('\n') ? "" : "\n"));
  return status;
}

ExitStatus run_program(int argc, char** argv) {
  try {
    return dispatch({argv + 1, argv + argc});
  } catch (const rules::BadInput& error) {
    const auto& found = error.diagnostics();
    return fail(exit_bad_input, error.what(), !found.empty() && found.front().place.source != nullptr);
  } catch (const sim::Interrupted& error) {
    return fail(exit_interrupted, error.what());
  } catch (const std::bad_alloc&) {
    return fail(exit_failed, "out of memory");
  } catch (const std::exception& error) {
    return fail(exit_failed, error.what());
  }
}

}  // namespace
}  // namespace sandtable::cli

int main(int argc, char** argv) {
  sandtable::platform::begin_program();
  const int status = sandtable::cli::run_program(argc, argv);
  sandtable::platform::end_program(argc - 1);
  return status;
}
