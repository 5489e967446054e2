#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "packaging/describe/describe.hpp"

namespace {

std::vector<std::string> rule_files_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

bool save(const char* file, const std::string& text) {
  std::ofstream out(file);
  return (out << text).flush().good();
}

}  // namespace

int main(int argc, char** argv) {
  using namespace sandtable;
  if (argc != 4) {
    std::cerr << "usage: describe SCENARIOS_FOLDER MAN_PAGE COMPLETION\n";
    return cli::exit_bad_input;
  }
  const std::filesystem::path library = argv[1];
  const packaging::Shipped shipped{rule_files_in(library), rule_files_in(library / "variants")};
  const std::vector<cli::Command> commands = cli::all_commands();
  const bool saved = save(argv[2], packaging::man_page(commands, shipped)) &&
                     save(argv[3], packaging::bash_completion(commands, shipped));
  return saved ? cli::exit_done : cli::exit_failed;
}
