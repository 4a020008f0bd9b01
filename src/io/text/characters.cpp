#include "io/text/characters.hpp"

#include <array>

#include <fmt/format.h>
#include <utf8.h>

namespace sluice::text {
namespace {

// A byte order mark counts as a blank anywhere, since joining files leaves some in the middle.
constexpr std::array<std::string_view, 4> blanks{" ", "\t", "\xC2\xA0", "\xEF\xBB\xBF"};

constexpr std::size_t max_shown_bytes = 120;

}  // namespace

std::string_view trim_slowly(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

bool is_plain_ascii(std::string_view text) {
  unsigned char unusual = 0;  // no early exit, so that the loop is vectorised
  for (const char byte : text) {
    unusual |= static_cast<unsigned char>(static_cast<signed char>(byte) <= 0);
  }
  return unusual == 0;
}

std::optional<Error> framing_error(std::string_view line) {
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    return Error(Fault::bad_input, "the file is in UTF-16", "Save it as UTF-8.");
  }
  if (line.find('\0') != std::string_view::npos) {
    return Error(Fault::bad_input, "the line holds a NUL byte, as binary and UTF-16 files do",
                 "Save the file as UTF-8 text, plain or compressed with gzip, bzip2, xz or zstd.");
  }
  return std::nullopt;
}

std::optional<Error> text_error(std::string_view line) {
  if (is_plain_ascii(line)) return std::nullopt;
  if (auto error = framing_error(line)) return error;
  if (!is_row(line) || utf8::is_valid(line.begin(), line.end())) {
    return std::nullopt;
  }
  return Error(
      Fault::bad_input,
      fmt::format("{} is not UTF-8: the file is binary or in another encoding", shown(line)),
      "Save the file as UTF-8 text.");
}

std::string shown(std::string_view text) {
  const std::string_view start = text.substr(0, max_shown_bytes);
  const auto valid_end = utf8::find_invalid(start.begin(), start.end());
  const std::string_view kept(start.begin(), valid_end);
  return fmt::format("{:?}{}", kept, kept.size() < text.size() ? "..." : "");
}

}  // namespace sluice::text
