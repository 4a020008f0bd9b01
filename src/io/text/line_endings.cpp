#include "io/text/line_endings.hpp"

#include <fmt/format.h>

#include "io/text/characters.hpp"

namespace sluice::text {

void LineEndings::unify(std::string& text, std::size_t begin) {
  if (!after_cr_ && text.find('\r', begin) == std::string::npos) return;
  std::size_t end = begin;
  for (const char byte : std::string_view(text).substr(begin)) {
    if (!after_cr_ || byte != '\n') text[end++] = byte == '\r' ? '\n' : byte;
    after_cr_ = byte == '\r';
  }
  text.resize(end);
}

std::uint32_t count_lines(std::string_view text) {
  // A 32-bit count vectorises twice as wide as std::count's.
  std::uint32_t count = 0;
  for (const char byte : text) count += byte == '\n' ? 1 : 0;
  return count;
}

Error overlong_line(std::string_view line) {
  return framing_error(line.substr(0, max_line_bytes + 1))
      .value_or(Error(Fault::bad_input,
                      fmt::format("the line is longer than the limit of {} bytes", max_line_bytes),
                      "Give a text file with one row on each line."));
}

}  // namespace sluice::text
