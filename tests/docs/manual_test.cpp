// Follows each page of the manual from top to bottom, in a folder of its own; see docs/developing.md.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

struct Block {
  std::string language, file;  // from the opening fence, as in ```json mine.json
  Lines lines;
};

// Keeps the test quick, whatever number of games a page asks for.
constexpr const char* with_few_games = R"(
sandtable() {
  local words=() help
  # To replay, --trials is how far to search.
  if [[ $1 == replay ]]; then command sandtable "$@"; return; fi
  help=$(command sandtable "$1" --help 2>&1 || true)
  while (($# > 0)); do
    if [[ $1 == --trials ]]; then shift; else words+=("$1"); fi
    shift
  done
  if [[ ${words[0]} == cost ]]; then
    words+=(--trials 20 --pairs 100 --candidates 3)
  elif [[ $help == *"  --trials "* && ${words[*]} != *--exact* ]]; then
    words+=(--trials 2000)
  fi
  if [[ ${words[*]} == @(solve *|*--best-play*) && ${words[*]} != *--effort* ]]; then words+=(--effort 0.02); fi
  command sandtable "${words[@]}"
}
)";

std::set<fs::path> pages() {
  std::set<fs::path> found{source_dir() / "README.md"};
  for (const auto& entry : fs::recursive_directory_iterator(source_dir() / "docs")) {
    if (entry.path().extension() == ".md") found.insert(entry.path());
  }
  return found;
}

std::vector<Block> blocks_of(const fs::path& page) {
  std::vector<Block> blocks;
  bool inside = false;
  std::istringstream text(read_file(page));
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (!inside) continue;
      Block& block = blocks.emplace_back();
      std::istringstream(line.substr(3)) >> block.language >> block.file;
    } else if (inside) {
      Lines& lines = blocks.back().lines;
      if (!lines.empty() && lines.back().ends_with(" \\")) {
        lines.back() += "\n" + line;
      } else {
        lines.push_back(line);
      }
    }
  }
  return blocks;
}

// The launcher would rebuild the checkout, and has tests of its own.
std::string without_launcher(const std::string& line) {
  return line.starts_with("./sandtable ") ? line.substr(2) : line;
}

int run_commands(const Block& block, const Scratch& folder) {
  int count = 0;
  for (const std::string& line : block.lines) {
    const std::string command = without_launcher(line);
    if (!command.starts_with("sandtable ")) continue;
    const Outcome outcome = run_shell(with_few_games + command, folder.path());
    CHECK_MESSAGE(outcome.status == 0, command, "\n", outcome.err);
    ++count;
  }
  return count;
}

// What a transcript shows must be printed, in that order. It may leave lines out, or stand "..." for them.
int check_transcript(const Block& block, const Scratch& folder) {
  int count = 0;
  std::string printed;
  std::size_t place = 0;
  for (const std::string& line : block.lines) {
    if (line.starts_with("$ ")) {
      printed = run_shell("exec 2>&1; " + without_launcher(line.substr(2)), folder.path()).out;
      place = 0;
      ++count;
    } else if (line != "...") {
      const std::size_t found = printed.find(line, place);
      CHECK_MESSAGE(found != std::string::npos, "not printed: ", line, "\n", printed);
      if (found == std::string::npos) break;
      place = found + line.size();
    }
  }
  return count;
}

int follow(const fs::path& page) {
  const Scratch folder;
  fs::copy(scenarios_dir(), folder.path() / "scenarios", fs::copy_options::recursive);
  int commands = 0;
  for (const Block& block : blocks_of(page)) {
    if (!block.file.empty()) {
      std::string text;
      for (const std::string& line : block.lines) text += line + "\n";
      folder.write(block.file, text);
    } else if (block.language == "sh") {
      commands += run_commands(block, folder);
    } else if (block.language == "console") {
      commands += check_transcript(block, folder);
    }
  }
  return commands;
}

// The files that a page links to.
std::set<fs::path> links_of(const fs::path& page) {
  std::set<fs::path> targets;
  const std::string text = read_file(page);
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 2)) {
    const std::string link = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
    if (!link.empty() && !contains(link, "://")) targets.insert((page.parent_path() / link).lexically_normal());
  }
  return targets;
}

}  // namespace

TEST_CASE("the manual's commands work, and print what it shows") {
  int commands = 0;
  for (const fs::path& page : pages()) {
    INFO(page.string());
    commands += follow(page);
  }
  CHECK(commands > 0);
}

TEST_CASE("the manual's links lead somewhere, and the README links to every page") {
  const fs::path readme = source_dir() / "README.md";
  for (const fs::path& page : pages()) {
    INFO(page.string());
    for (const fs::path& target : links_of(page)) CHECK_MESSAGE(fs::exists(target), target.string());
    CHECK((page == readme || links_of(readme).contains(page)));
  }
}

}  // namespace sandtable::test
