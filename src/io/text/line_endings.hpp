// What ends a line, and how long one may be, however its file is read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sluice/error.hpp"

namespace sluice::text {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// Turns CRLF and CR into LF, in a text that may come in pieces.
class LineEndings {
 public:
  /// The next piece is the rest of `text` from `begin` on.
  void unify(std::string& text, std::size_t begin = 0);

 private:
  bool after_cr_ = false;
};

/// The LFs in a text of less than 4 GiB.
std::uint32_t count_lines(std::string_view text);

/// Why `line`, or its start, cannot be read. It has more than `max_line_bytes`.
Error overlong_line(std::string_view line);

}  // namespace sluice::text
