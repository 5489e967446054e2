#include "analysis/sheet/export_sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>

#include "analysis/writers/output_file.hpp"
#include "rules/book/export.hpp"
#include "rules/text/json.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

struct SheetFile {
  std::string name, text;
};

// A name that every file system takes, even one that ignores letter case.
std::string free_file_name(std::string stem, std::set<std::string>& taken) {
  const auto is_unsafe = [](unsigned char letter) {
    return letter <= ' ' || std::string_view(R"(/\:*?"<>|.)").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  std::replace_if(stem.begin(), stem.end(), is_unsafe, '_');
  std::string name = stem;
  for (int copy = 2; !taken.insert(rules::case_folded(name)).second; ++copy) name = fmt::format("{}_{}", stem, copy);
  return name + ".csv";
}

std::vector<SheetFile> sheet_files(const rules::Rulebook& book) {
  std::vector<SheetFile> files;
  std::set<std::string> taken;
  const auto add = [&](const std::string& name, const char* key, std::string text) {
    files.push_back({free_file_name(name, taken), std::move(text)});
    return fmt::format("\n    {}: {{\"{}\": {}}}", rules::json_quoted(name), key,
                       rules::json_quoted(files.back().name));
  };
  std::vector<std::string> profiles;
  std::vector<std::string> decks;
  std::vector<std::string> tables;
  std::vector<std::string> sides;
  for (const rules::ProfileSet& set : book.profiles)
    (set.is_deck ? decks : profiles).push_back(add(set.name, "file", rules::profile_sheet(set)));
  for (const rules::Table& table : book.tables) {
    if (auto text = rules::table_sheet(table)) tables.push_back(add(table.name, "file", std::move(*text)));
  }
  for (const rules::Side& side : book.sides) {
    if (!side.figures.empty()) sides.push_back(add(side.name, "figures", rules::roster_sheet(book, side)));
  }
  const auto if_any = [](const char* key, const std::vector<std::string>& entries) {
    return entries.empty() ? "" : fmt::format("  \"{}\": {{{}\n  }},\n", key, fmt::join(entries, ","));
  };
  const std::string first = if_any("profiles", profiles) + if_any("decks", decks);
  files.push_back(
      {"sheets.json",
       fmt::format("// Reads the sheets beside it. Edit them, then add --with and this file to any command.\n"
                   "{{\n  \"format\": 1,\n{}  \"tables\": {{{}\n  }},\n  \"sides\": {{{}\n  }}\n}}\n",
                   first, fmt::join(tables, ","), fmt::join(sides, ","))});
  return files;
}

bool holds_something_else(const std::filesystem::path& path, const std::string& text) {
  std::error_code unknown;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, unknown))) return false;
  if (std::filesystem::file_size(path, unknown) != text.size()) return true;
  std::ifstream stream(path, std::ios::binary);
  return std::string(std::istreambuf_iterator<char>(stream), {}) != text;
}

}  // namespace

std::vector<std::filesystem::path> export_sheets(const rules::Rulebook& book, const std::filesystem::path& folder) {
  if (folder == "-") throw rules::BadInput("--export needs a folder, since it writes several files");
  const std::vector<SheetFile> files = sheet_files(book);
  for (const SheetFile& file : files) {
    if (!holds_something_else(folder / file.name, file.text)) continue;
    throw rules::BadInput(
        fmt::format("--export: {} is already there and may hold your edits; move it, or choose another folder",
                    rules::printable((folder / file.name).string())));
  }
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) {
    throw rules::BadInput(
        fmt::format("--export: cannot make the folder {}: {}", rules::printable(folder.string()), failure.message()));
  }
  std::vector<std::filesystem::path> paths;
  for (const SheetFile& file : files) {
    OutputFile output(paths.emplace_back(folder / file.name).string());
    output.write(file.text);
    output.commit();
  }
  return paths;
}

}  // namespace sandtable::analysis
