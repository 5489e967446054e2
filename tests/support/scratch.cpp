#include "tests/support/scratch.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace sandtable::test {

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "sandtable-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::file(std::string_view name) const { return (path_ / name).string(); }

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  const std::filesystem::path target = path_ / name;
  std::filesystem::create_directories(target.parent_path());
  std::ofstream out(target, std::ios::binary);
  if (!(out << bytes).flush()) throw std::runtime_error("cannot write " + target.string());
  return target.string();
}

std::string Scratch::read(std::string_view name) const { return read_file(path_ / name); }

}  // namespace sandtable::test
