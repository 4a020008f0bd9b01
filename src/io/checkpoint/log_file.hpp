// A file that only grows, by frames that each have a checksum. Wherever a writer is killed, and
// whichever bytes are lost, the frames that still check are right. So nothing waits for the disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/journal.hpp"

namespace sluice::checkpoint {

class LogWriter {
 public:
  /// Makes a new file.
  explicit LogWriter(std::filesystem::path file);

  /// The frame is with the operating system on return.
  void append(std::string_view payload);

 private:
  std::filesystem::path path_;
  std::ofstream file_;
};

class LogReader {
 public:
  explicit LogReader(const std::filesystem::path& file, std::uint64_t offset = 0);

  bool at_end() const { return offset_ >= size_; }
  std::uint64_t offset() const { return offset_; }
  /// The next frame's payload, or nothing if that frame is damaged. It lasts until the next call.
  std::optional<std::string_view> next();

 private:
  std::ifstream file_;
  std::uint64_t size_, offset_;
  std::string payload_;
};

/// A record as a payload, in `buffer`. Most words are near the one above them, and take one byte.
std::string_view encode(const Record& record, std::string& buffer);
/// The record's words are put in `words`.
Record decode(std::string_view payload, std::vector<std::uint64_t>& words);
Range range_of(std::string_view payload);

}  // namespace sluice::checkpoint
