#include "analysis/experiments/jobs/journal.hpp"

#include <fmt/format.h>

#include <limits>
#include <stdexcept>
#include <utility>

#include "analysis/experiments/jobs/job_lines.hpp"
#include "analysis/writers/output_file.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::string_view journal_kind = "journal";
constexpr std::string_view checksum_key = R"(,"crc32":)";

boost::crc_32_type heading_checksum(Shard shard) {
  const std::string heading = heading_line(journal_kind, shard);
  boost::crc_32_type checksum;
  checksum.process_bytes(heading.data(), heading.size());
  return checksum;
}

// A journal may stop anywhere, so each line ends as a shard does, with the checksum of all before it.
std::string with_checksum(std::string line, boost::crc_32_type& checksum) {
  checksum.process_bytes(line.data(), line.size());
  line.pop_back();
  return fmt::format(R"({}{}"{:08x}"}})", line, checksum_key, checksum.checksum());
}

// Reads the lines after the heading. Those that the first release wrote have no checksums.
class JournalReader {
 public:
  JournalReader(std::istream& file, Shard shard) : file_(&file), checksum_(heading_checksum(shard)) {}

  // Empty, which decodes to nothing, if the line fails its check or a kill cut it short.
  std::string next_line() {
    std::string line;
    if (!std::getline(*file_, line) || file_->eof()) return "";
    if (line.ends_with('\r')) line.pop_back();
    const std::size_t key = line.rfind(checksum_key);
    if (key == std::string::npos && !has_checksums_) {
      checksum_.process_bytes(line.data(), line.size());
      return line;
    }
    has_checksums_ = true;
    const std::string bare = line.substr(0, key) + "}";
    return with_checksum(bare, checksum_) == line ? bare : "";
  }

  [[nodiscard]] bool has_checksums() const { return has_checksums_; }
  [[nodiscard]] const boost::crc_32_type& checksum() const { return checksum_; }

 private:
  std::istream* file_;
  boost::crc_32_type checksum_;
  bool has_checksums_ = false;
};

}  // namespace

Journal::Journal(const Job& job) : job_(&job) {
  begin((scratch_.emplace().path() / journal_kind).string());
  // Where an open file can be removed, even a kill then leaves nothing.
  std::error_code still_open;
  std::filesystem::remove_all(scratch_->path(), still_open);
}

Journal::Journal(const Job& job, Shard shard, std::string path, bool resume)
    : job_(&job), shard_(shard), path_(std::move(path)) {
  // The lock is a file of its own, since the journal may be renamed, and some systems bar writing to what is locked.
  try {
    lock_.emplace(path_ + ".lock");
  } catch (const std::system_error& error) {
    throw WriteError(fmt::format("cannot write '{}.lock': {}", rules::printable(path_), error.code().message()));
  }
  if (!lock_->is_held()) {
    throw rules::BadInput(
        fmt::format("'{}' is in use by a sweep that is still running; wait for it, or name another output file",
                    rules::printable(path_)));
  }
  if (resume && take_up()) return;
  if (const std::string earlier = set_aside(path_); !earlier.empty()) {
    warnings_.push_back(fmt::format("starting afresh, as {}; an unfinished sweep is now in '{}'",
                                    resume ? "the journal is damaged" : "--resume was not given", earlier));
  }
  begin(path_);
}

Journal::~Journal() {
  if (size_ == 0) discard();
}

void Journal::begin(const std::string& path) {
  file_.emplace(path);
  file_->append(heading_line(journal_kind, shard_) + "\n");
  checksum_ = heading_checksum(shard_);
  append_line(job_line(*job_));
}

bool Journal::take_up() {
  std::ifstream file(path_, std::ios::binary);
  const std::optional<Shard> its_shard = read_heading(file, journal_kind, path_);
  if (!its_shard) return false;
  JournalReader reader(file, *its_shard);
  const std::optional<Job> its_job = decode_job(reader.next_line());
  if (!its_job) return false;
  const std::string difference = its_shard == shard_ ? first_difference(*job_, *its_job) : "its --shard differs";
  if (!difference.empty()) {
    throw rules::BadInput(fmt::format(
        "--resume: '{}' holds another sweep: {}. Go back to the rules and options of \"{}\"; or, to start afresh, "
        "leave out --resume or delete that file",
        rules::printable(path_), difference, rules::printable(its_job->provenance.command_line)));
  }
  const std::size_t first_point = Stretch(*job_, shard_).first_point();
  std::streamoff sound_bytes = 0;
  std::size_t unchecked = 0;
  while (true) {
    sound_bytes = file.tellg();
    checksum_ = reader.checksum();
    const std::optional<Record> record = decode_record(reader.next_line(), *job_);
    if (!record || point_of(*record) != first_point + size_) break;
    ++size_;
    if (!reader.has_checksums()) ++unchecked;
  }
  if (unchecked > 0) {
    warnings_.push_back(
        fmt::format("'{}' has {} from an earlier release, which kept no checksums; if the file may "
                    "have been changed, run again without --resume",
                    path_, show_count(unchecked, "point")));
  }
  if (!file.eof()) {
    warnings_.push_back(fmt::format(
        "'{}' is damaged or edited in its line {}; the points from there on are played again", path_, size_ + 3));
  }
  file.close();
  std::filesystem::resize_file(path_, static_cast<std::uintmax_t>(sound_bytes));
  file_.emplace(path_);
  return true;
}

void Journal::append_line(std::string line) { file_->append(with_checksum(std::move(line), checksum_) + "\n"); }

void Journal::append(const Record& record) {
  append_line(record_line(record));
  ++size_;
}

void Journal::replay(const RecordSink& sink) {
  constexpr auto any_length = std::numeric_limits<std::streamsize>::max();
  std::istream& file = file_->read_from_start();
  JournalReader reader(file.ignore(any_length, '\n'), shard_);
  reader.next_line();
  for (std::size_t done = 0; done < size_; ++done) {
    const std::optional<Record> record = decode_record(reader.next_line(), *job_);
    if (!record) {
      throw std::runtime_error(
          fmt::format("something else changed '{}' during the sweep; --resume plays the damaged part again",
                      rules::printable(path_)));
    }
    sink(*record);
  }
  file.ignore(any_length);  // a stream may be written only once read to its end
}

void Journal::discard() {
  file_.reset();  // Windows removes no file that is open
  std::error_code already_gone;
  if (!path_.empty()) std::filesystem::remove(std::exchange(path_, ""), already_gone);
}

std::string set_aside(const std::string& path) {
  if (!std::filesystem::exists(path)) return "";
  std::string free = path + ".old";
  for (int copy = 2; std::filesystem::exists(free); ++copy) free = fmt::format("{}.old{}", path, copy);
  std::filesystem::rename(path, free);
  return free;
}

}  // namespace sandtable::analysis
