#pragma once

#include <string>
#include <string_view>

namespace sluice::frontend {

/// A file that has no name, so nothing is left of it however the process ends.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content = {});
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  int descriptor() const { return descriptor_; }
  /// By which a child process can open it.
  std::string path() const;
  std::string content() const;

 private:
  int descriptor_;
};

}  // namespace sluice::frontend
