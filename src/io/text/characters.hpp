// What counts as text, as a blank and as a comment.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "sluice/error.hpp"

namespace sluice::text {

/// What trim() does when an end is not plainly visible.
std::string_view trim_slowly(std::string_view text);

/// Drops the spaces, tabs, no-break spaces and byte order marks at both ends.
inline std::string_view trim(std::string_view text) {
  const auto visible = [](char byte) { return byte > ' ' && byte <= '~'; };
  return !text.empty() && visible(text.front()) && visible(text.back()) ? text : trim_slowly(text);
}

/// False for a blank line or a comment.
inline bool is_row(std::string_view line) {
  line = trim(line);
  return !line.empty() && line.front() != '#';
}

/// Removes the first line from `lines`, and returns it without its newline.
inline std::string_view pop_line(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n'));
  lines.remove_prefix(line.size() + 1);
  return line;
}

/// Whether `text` is `lower_case_word`, in any mix of cases.
inline bool is_word(std::string_view text, std::string_view lower_case_word) {
  return std::equal(text.begin(), text.end(), lower_case_word.begin(), lower_case_word.end(),
                    [](char byte, char lower) {
                      return (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) == lower;
                    });
}

/// Without NUL.
bool is_plain_ascii(std::string_view text);
/// Set if the bytes show that the file is not made of 8-bit lines at all.
std::optional<Error> framing_error(std::string_view line);
/// The same, and also set for a row that is not UTF-8.
std::optional<Error> text_error(std::string_view line);

/// A user's text for a message: in quotes, escaped, and cut short if it is long.
std::string shown(std::string_view text);

}  // namespace sluice::text
