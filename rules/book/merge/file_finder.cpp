#include "rules/book/merge/file_finder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/text/limits.hpp"
#include "rules/text/source_file.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

namespace fs = std::filesystem;

struct FileSearch {
  std::string_view noun;
  Text name;
  std::vector<fs::path> folders;  // in the order of trying; an empty path is the current folder
  fs::path passed_over;           // a copy of a shipped file may include the shipped file of the same name

  [[nodiscard]] bool is_named() const { return !name.value.empty() && name.value.find('\0') == std::string::npos; }

  [[nodiscard]] std::optional<fs::path> look() const {
    if (!is_named()) return std::nullopt;
    std::error_code ignored;
    for (const fs::path& folder : folders) {
      for (const char* ending : {"", ".json"}) {
        fs::path path = folder / (name.value + ending);
        const bool is_there = fs::exists(path, ignored) && !fs::is_directory(path, ignored);
        if (is_there && !fs::equivalent(path, passed_over, ignored)) return path;
      }
    }
    fs::path first = folders.front() / name.value;
    if (fs::exists(first, ignored)) return first;  // whoever reads it will say what is wrong with it
    return std::nullopt;
  }

  [[nodiscard]] Diagnostic failure() const {
    if (!is_named()) return {name.place, fmt::format("the name of a {} is needed here", noun)};
    return {name.place, fmt::format("cannot find the {} '{}': there is no such file{}", noun,
                                    shortened(name.value, 300), suggestion(name.value, neighbours()))};
  }

  [[nodiscard]] fs::path find() const {
    if (const std::optional<fs::path> path = look()) return *path;
    throw BadInput(Diagnostics{failure()});
  }

  // The names that would have been found, spelt as this one is: with its folder, and with an ending if it has one.
  [[nodiscard]] std::vector<std::string> neighbours() const {
    constexpr std::size_t most_listed = 2000;
    const fs::path typed = name.value;
    std::vector<std::string> names;
    for (const fs::path& folder : folders) {
      std::error_code fault;
      fs::directory_iterator entry(fs::path(".") / folder / typed.parent_path(), fault);
      for (; !fault && entry != fs::directory_iterator() && names.size() < most_listed; entry.increment(fault)) {
        const fs::path& path = entry->path();
        if (path.extension() != ".json" && (!typed.has_extension() || path.extension() != typed.extension())) continue;
        names.push_back(
            (typed.parent_path() / (typed.has_extension() ? path.filename() : path.stem())).generic_string());
      }
    }
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
  }
};

FileSearch overlay_search(const std::string& name, const fs::path& scenario, const fs::path& library) {
  FileSearch search{"overlay", Text{name}, {fs::path(), scenario.parent_path() / "variants"}};
  if (!library.empty()) search.folders.push_back(library / "variants");
  if (fs::path(name).has_parent_path() || fs::path(name).has_extension()) {
    search.folders.push_back(scenario.parent_path());
    if (!library.empty()) search.folders.push_back(library);
  }
  return search;
}

FileSearch named_file_search(const Text& name, const fs::path& library) {
  const fs::path naming_file = name.place.source->name;
  FileSearch search{"file", name, {naming_file.parent_path()}, naming_file};
  std::replace(search.name.value.begin(), search.name.value.end(), '\\', '/');
  if (!library.empty())
    search.folders.insert(search.folders.end(), {library, library / "rulesets", library / "variants"});
  return search;
}

}  // namespace

fs::path FileFinder::find_scenario(const std::string& name) const {
  FileSearch search{"scenario", Text{name}, {fs::path()}};
  if (!library_.empty()) search.folders.push_back(library_);
  return search.find();
}

fs::path FileFinder::find_overlay(const std::string& name, const fs::path& scenario) const {
  return overlay_search(name, scenario, library_).find();
}

fs::path FileFinder::find_named(const Text& name) const { return named_file_search(name, library_).find(); }

bool FileFinder::has_overlay(const std::string& name, const fs::path& scenario) const {
  return overlay_search(name, scenario, library_).look().has_value();
}

std::optional<fs::path> FileFinder::find_named_or_warn(const Text& name, Faults& faults) const {
  const FileSearch search = named_file_search(name, library_);
  std::optional<fs::path> path = search.look();
  if (!path) faults.warn(name.place, search.failure().message);
  return path;
}

std::shared_ptr<const Source> FileFinder::read(const fs::path& path, const Place& named_at) {
  if (files_.size() == limits::files) {
    throw BadInput(named_at, fmt::format("the rules take in more than the limit of {} files", limits::files));
  }
  const auto too_large = [&] {
    return BadInput(named_at, fmt::format("with '{}', the rules' files are together over the limit of {} MB",
                                          path.generic_string(), limits::file_bytes / limits::megabyte));
  };
  if (bytes_ > limits::file_bytes) throw too_large();
  std::shared_ptr<const Source> source = read_source(path, named_at);
  bytes_ += source->text.size();
  if (bytes_ > limits::file_bytes) throw too_large();
  files_.push_back(source->name);
  return source;
}

void FileFinder::admit(const Json& tree) {
  values_ += count_values(tree);
  if (values_ <= limits::json_values) return;
  throw BadInput(tree.text.place,
                 fmt::format("the rules' files together have more than the limit of {} values", limits::json_values));
}

}  // namespace sandtable::rules
