#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/text/byte_source.hpp"
#include "io/text/line_endings.hpp"
#include "sluice/error.hpp"

namespace sluice::text {

/// What messages call a file.
std::string display_name(const std::filesystem::path& file);

/// `error`, with the place where it was found in front.
Error located(const std::string& file_name, std::uint64_t line, const Error& error);

/// The error for a file whose bytes stop coming, for some `reason`.
Error unreadable(std::string_view reason);

/// The lines of a ByteSource, in bounded memory.
///
/// A fault (an overlong line, damaged compression) is thrown only when all the lines before it are
/// consumed, and again on each later call. So what is reported first never depends on `bytes`.
class LineSource {
 public:
  explicit LineSource(const std::filesystem::path& file);

  /// The whole lines in the next `bytes` bytes, but at least one; empty at the end of the file.
  /// Each ends in LF, whatever it ended in. The view is valid until the next peek().
  std::string_view peek(std::size_t bytes);
  /// Moves past `lines`, which is the start of what peek() returned.
  void consume(std::string_view lines);
  /// The number of the next line, from 1.
  std::uint64_t line() const { return line_; }
  bool is_compressed() const { return bytes_.is_compressed(); }

 private:
  std::string_view fill(std::size_t bytes);
  [[noreturn]] void refuse_next_line(std::string_view start) const;

  std::string name_;
  ByteSource bytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  std::uint64_t line_ = 1;
  LineEndings endings_;
  bool ended_ = false;
  std::string read_failure_;  // why the file ended early, if it did
};

}  // namespace sluice::text
