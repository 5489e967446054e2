#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "platform/platform.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr std::size_t help_width = 80;

std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

// Fills lines with the pieces: the first line begins with `line`, the others with `indent`.
std::string filled(std::string line, const std::vector<std::string_view>& pieces, const std::string& indent,
                   std::string_view gap = " ", std::string_view line_end = "") {
  std::string text;
  line += pieces.front();
  for (auto piece = pieces.begin() + 1; piece != pieces.end(); ++piece) {
    const std::size_t width = rules::display_width(line) + gap.size() + rules::display_width(*piece);
    if (width + line_end.size() > help_width) {
      text += line + std::string(line_end) + "\n";
      line = indent + std::string(gap.substr(1));
    } else {
      line += gap;
    }
    line += *piece;
  }
  return text + line + "\n";
}

std::string paragraphs(std::string_view text) {
  std::string all;
  for (const std::string_view paragraph : pieces_between(text, "\n\n")) {
    all += filled("", pieces_between(paragraph, " "), "") + "\n";
  }
  return all;
}

std::string option_lines(const Options& options) {
  const auto heading = [](const Option& option) {
    return fmt::format("  --{} {}", option.name, option.value.placeholder);
  };
  std::size_t width = 0;
  for (const Option& option : options) width = std::max(width, heading(option).size() + 2);
  std::string text = "Options:\n";
  for (const Option& option : options) {
    text +=
        filled(fmt::format("{:{}}", heading(option), width), pieces_between(option.help, " "), std::string(width, ' '));
  }
  return text;
}

// A long command is broken before an option, so that it can still be pasted into a shell.
std::string example_lines(const std::vector<Example>& examples) {
  std::string text = "\nExamples:\n";
  for (const Example& example : examples) {
    if (!example.about.empty()) text += filled("  # ", pieces_between(example.about, " "), "  # ");
    text +=
        filled("  ", pieces_between(example.command, " --"), "      ", " --", platform::shell_syntax().line_goes_on);
  }
  return text;
}

}  // namespace

std::string general_help() {
  std::string text = "Usage: sandtable COMMAND SCENARIO [OPTION]...\n\n";
  text += paragraphs(
      "Plays a tabletop game's rules many times over and reports what happens, with error bars. SCENARIO is a JSON "
      "file, or the name of a shipped one such as bridge_ambush or generals.");
  text += "Commands:\n";
  for (const Command& command : all_commands()) text += fmt::format("  {:13}{}\n", command.name, command.summary);
  text += "\n" + option_lines({{"help", flag(), "Show this; after a command, show its options and examples"},
                               {"version", flag(), "Show the version"}});
  return text + example_lines({{"Who wins the ambush?", "sandtable run bridge_ambush"},
                               {"How does that change with the chance to hit?",
                                "sandtable sweep bridge_ambush --vary per_round=10:30:5"}});
}

std::string command_help(const Command& command) {
  return fmt::format("Usage: sandtable {} {} [OPTION]...\n\n", command.name, command.operands) +
         paragraphs(command.about.empty() ? command.summary : command.about) +
         option_lines(join({command.options, {{"help", flag(), "Show this"}}})) + example_lines(command.examples);
}

}  // namespace sandtable::cli
