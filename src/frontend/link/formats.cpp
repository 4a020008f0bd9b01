#include "frontend/link/formats.hpp"

#include <algorithm>
#include <charconv>

namespace sluice::frontend {
namespace {

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

/// Calls `take(flags, letter, rest)` for each conversion, until that gives false.
template <class Take>
bool for_each_conversion(std::string_view format, std::string_view flag_letters, Take take) {
  for (std::size_t start = 0; (start = format.find('%')) != std::string_view::npos;) {
    const std::size_t end = format.find_first_not_of(flag_letters, start + 1);
    if (end == std::string_view::npos) return false;
    const std::string_view flags = format.substr(start + 1, end - start - 1);
    const char letter = format[end];
    format.remove_prefix(end + 1);
    if (letter != '%' && !take(flags, letter, format)) return false;
  }
  return true;
}

/// Notes the conversion of the next argument, or of the one that `flags` name, as in `%2$s`.
bool add(std::vector<Conversion>& found, std::string_view flags, Conversion conversion) {
  constexpr std::size_t most_arguments = 4096;  // NL_ARGMAX of glibc
  std::size_t position = found.size() + 1;
  if (is_among('$', flags)) {
    position = 0;
    std::from_chars(flags.data(), flags.data() + flags.size(), position);
    if (position == 0 || position > most_arguments) return false;
  }
  found.resize(std::max(found.size(), position), Conversion::number);
  if (conversion != Conversion::number) found[position - 1] = conversion;
  return true;
}

/// The character that would end SQL's present quotation, after the first of `text`; or 0. Nothing
/// counts as quoted once a comment has begun.
char quote_after(char quote, std::string_view text) {
  constexpr char never = '\x7f';
  if (quote != 0) return quote == text.front() && quote != never ? '\0' : quote;
  if (text.starts_with("--") || text.starts_with("/*")) return never;
  return text.front() == '[' ? ']' : is_among(text.front(), "'\"`") ? text.front() : '\0';
}

constexpr std::string_view of_numbers = "diouxXbBeEfFgGaApn", of_text = "sScC";

}  // namespace

std::optional<std::vector<Conversion>> printed_conversions(std::string_view format) {
  std::vector<Conversion> found;
  const auto take = [&](std::string_view flags, char letter, std::string_view& /*rest*/) {
    for (std::string_view width = flags; is_among('*', width);) {
      width.remove_prefix(width.find('*') + 1);
      if (!add(found, width, Conversion::number)) return false;
    }
    if (letter == 'm') return true;  // the text of errno, which takes no argument
    if (is_among(letter, of_numbers)) return add(found, flags, Conversion::number);
    return is_among(letter, of_text) && add(found, flags, Conversion::text);
  };
  if (!for_each_conversion(format, "-+ #'I0123456789$.*hlLqjzZt", take)) return std::nullopt;
  return found;
}

std::optional<std::vector<Conversion>> sqlite_conversions(std::string_view format) {
  std::vector<Conversion> found;
  char quote = 0;  // that is open
  const char* seen = format.data();
  const auto take = [&](std::string_view flags, char letter, std::string_view& rest) {
    for (; seen != flags.data(); ++seen) quote = quote_after(quote, {seen, flags.data()});
    seen = rest.data();
    found.insert(found.end(), std::ranges::count(flags, '*'), Conversion::number);
    const char escaped = letter == 'q' ? '\'' : letter == 'w' ? '"' : '\0';
    // A format that has nothing else escapes text for a later statement, which brings the quotes.
    const bool is_quoted = quote == escaped || format.size() == 2;
    found.push_back(is_among(letter, "qQw") && is_quoted ? Conversion::quoted
                    : is_among(letter, "qQwsz")          ? Conversion::text
                    : letter == 'c'                      ? Conversion::letter
                                                         : Conversion::number);
    return is_among(letter, "qQwszc") || is_among(letter, of_numbers);
  };
  if (!for_each_conversion(format, "-+ #!,0123456789.*l", take)) return std::nullopt;
  return found;
}

std::optional<std::vector<Conversion>> scanned_conversions(std::string_view format) {
  std::vector<Conversion> found;
  const auto take = [&](std::string_view flags, char letter, std::string_view& rest) {
    if (letter == '[') {  // whose first member may be a bracket
      const std::size_t end = rest.find(']', rest.starts_with('^') ? 2 : 1);
      if (end == std::string_view::npos) return false;
      rest.remove_prefix(end + 1);
    }
    if (is_among('*', flags)) return true;
    if (is_among(letter, of_numbers)) return add(found, flags, Conversion::number);
    return (letter == '[' || is_among(letter, of_text)) &&
           add(found, flags, is_among('m', flags) ? Conversion::new_text : Conversion::text);
  };
  if (!for_each_conversion(format, "*'m0123456789$hlLqjzt", take)) return std::nullopt;
  return found;
}

}  // namespace sluice::frontend
