// A file that only one process can hold. The system frees it however its holder ends, so none is ever stale.
#pragma once

#include <string>

namespace sandtable::analysis {

class LockFile {
 public:
  // Does not wait. Throws WriteError if the file cannot be made.
  explicit LockFile(std::string path);
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;
  ~LockFile();  // removes the file, if it is held

  // False if another has it.
  [[nodiscard]] bool is_held() const { return descriptor_ >= 0; }

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace sandtable::analysis
