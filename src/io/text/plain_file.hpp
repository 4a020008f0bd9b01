#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "parallel/blocks.hpp"
#include "sluice/error.hpp"

namespace sluice::text {

/// A regular file of uncompressed text, of which many threads may read any part at once.
///
/// A line belongs to the range of bytes in which it starts. So readers of neighbouring ranges agree
/// on their border without a word to each other.
class PlainFile {
 public:
  /// The size, the inode, and the times of the last changes. Machines that share a file see the
  /// same, and a copy on a machine's own disk, which may be stale, differs.
  using Identity = std::array<std::uint64_t, 6>;

  /// If `path` is no regular file that can be opened, the identity is all zeros.
  explicit PlainFile(const std::filesystem::path& path);
  ~PlainFile();
  PlainFile(const PlainFile&) = delete;
  PlainFile& operator=(const PlainFile&) = delete;

  const Identity& identity() const { return identity_; }
  std::uint64_t size() const { return identity_.front(); }

  struct Reading {
    std::uint64_t lines = 0;
    std::uint64_t end = 0;       ///< the offset of the next line
    std::optional<Error> fault;  ///< why the next line cannot be read; the rest is then left out
  };

  /// Replaces `text` with the lines that start in `bytes`, each ending in LF. The range is no
  /// longer than a line may be. After an overlong line, a range may begin in the middle of one.
  Reading read_lines(Range bytes, std::string& text) const;

 private:
  std::uint64_t next_line_start(std::uint64_t offset) const;
  void read(std::uint64_t offset, std::span<char> room) const;

  int descriptor_ = -1;
  Identity identity_{};
};

}  // namespace sluice::text
