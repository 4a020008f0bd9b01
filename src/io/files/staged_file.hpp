#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "io/files/unfinished_files.hpp"
#include "sluice/error.hpp"

namespace sluice {

/// The Error for a write to `file` that failed with `error_number`, a value of errno.
Error write_error(const std::filesystem::path& file, int error_number);

/// A temporary file beside `target`, which replaces it on commit() and is deleted otherwise.
/// If `target` is a link, the file that it leads to is replaced.
class StagedFile {
 public:
  explicit StagedFile(const std::filesystem::path& target);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  /// For a library that opens the file itself.
  const std::filesystem::path& path() const { return path_; }

  /// An Error unless the file can grow to `bytes`. Holds that space if the file system can.
  void reserve(std::uint64_t bytes);
  void append(std::string_view bytes);
  /// Starts to move what is written so far to the disk, so that sync() has less to wait for.
  void start_sync();
  /// Waits until the content is on the disk. Comes before commit().
  void sync();
  void commit();
  /// Whether the target is this file, and no other has replaced it since commit().
  bool is_in_place() const;
  /// Deletes whatever the target now is.
  void remove_target() const;

 private:
  void check(bool succeeded) const;

  std::filesystem::path target_;       // as the user wrote it
  std::filesystem::path destination_;  // with links followed
  std::filesystem::path path_;
  DeleteOnSignal guard_;
  int descriptor_;
};

}  // namespace sluice
