#include "analysis/writers/scratch.hpp"

#include <fmt/format.h>

#include <random>
#include <system_error>

#include "analysis/writers/output_file.hpp"

namespace sandtable::analysis {

std::string scratch_name() { return fmt::format(".sandtable-{:08x}.tmp", std::random_device{}()); }

ScratchFolder::ScratchFolder() {
  namespace fs = std::filesystem;
  std::error_code error;
  // TMPDIR is often empty, or names the folder of a job or a login that has ended.
  for (const fs::path& parent : {fs::temp_directory_path(error), fs::path("/tmp"), fs::path(".")}) {
    path_ = parent / scratch_name();
    if (!parent.empty() && fs::create_directory(path_, error)) return;
  }
  throw WriteError("cannot make a temporary folder (" + error.message() + "); set TMPDIR to one that you can write in");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sandtable::analysis
