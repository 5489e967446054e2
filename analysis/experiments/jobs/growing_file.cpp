#include "analysis/experiments/jobs/growing_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "analysis/writers/output_file.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {

GrowingFile::GrowingFile(std::string path)
    : path_(std::move(path)), stream_(path_, std::ios::in | std::ios::app | std::ios::binary) {
  if (!stream_) fail();
}

void GrowingFile::append(std::string_view bytes) {
  if (stream_.eof()) stream_.clear();
  if (!stream_.write(bytes.data(), std::ssize(bytes)).flush()) fail();
}

std::istream& GrowingFile::read_from_start() {
  stream_.clear();
  if (!stream_.seekg(0)) fail();
  return stream_;
}

void GrowingFile::fail() const {
  throw WriteError("cannot write '" + rules::printable(path_) + "': " + std::generic_category().message(errno));
}

std::string partial_path(const std::filesystem::path& path) {
  return std::filesystem::path(path).replace_extension(".partial" + path.extension().string()).string();
}

}  // namespace sandtable::analysis
