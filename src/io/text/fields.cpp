#include "io/text/fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/text/characters.hpp"

namespace sluice::text {

Splitter::Splitter(char separator, bool guessed) : separator_(separator), guessed_(guessed) {
  const std::string_view special = is_cautious() ? "\",;()[]{}<>" : "\"";
  for (char byte = '!'; byte <= '~'; ++byte) {
    bare_[byte] = byte != separator && special.find(byte) == std::string_view::npos;
  }
}

std::string_view Splitter::split_bare_line(std::string_view lines, Fields& fields) const {
  fields.clear();
  const char* start = lines.data();
  if (*start == '#') return {};
  for (const char* next = start;; start = ++next) {
    while (bare_[static_cast<unsigned char>(*next)]) ++next;  // the line's LF stops it
    if (next == start) return {};
    fields.emplace_back(start, next);
    if (*next == '\n') return {lines.data(), next};
    if (*next != separator_) return {};
  }
}

Flaw Splitter::split(std::string_view line, Fields& fields) {
  fields.clear();
  unquoted_.clear();
  unquoted_.reserve(line.size());  // so that views of it stay valid as it grows
  int open_brackets = 0;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t length = field_length(rest);
    std::string_view field = trim(rest.substr(0, length));
    const bool quoted = field.starts_with('"');
    rest.remove_prefix(quoted ? field.data() + 1 - rest.data() : length);
    const Flaw flaw = quoted ? pop_quoted(rest, field) : doubt(field, open_brackets);
    if (flaw != Flaw::none) return flaw;
    if (quoted || !field.empty() || separator_ != ' ') fields.push_back(field);
    if (!rest.empty()) rest.remove_prefix(1);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return Flaw::none;
}

std::size_t Splitter::field_length(std::string_view rest) const {
  const char other = separator_ == ' ' && !guessed_ ? '\t' : separator_;
  std::size_t length = 0;
  while (length < rest.size() && rest[length] != separator_ && rest[length] != other) ++length;
  return length;
}

/// `rest` starts just after an opening quote, and is left at the next separator.
Flaw Splitter::pop_quoted(std::string_view& rest, std::string_view& field) {
  const std::size_t start = unquoted_.size();
  while (true) {
    const std::size_t quote = rest.find('"');
    if (quote == std::string_view::npos) return Flaw::open_quote;
    unquoted_.append(rest.substr(0, quote));
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) break;
    unquoted_.push_back('"');
    rest.remove_prefix(1);
  }
  field = std::string_view(unquoted_).substr(start);
  const std::string_view after = rest.substr(0, field_length(rest));
  rest.remove_prefix(after.size());
  return trim(after).empty() ? Flaw::none : Flaw::text_after_quote;
}

/// `open_brackets` counts those that the line's earlier fields left open.
Flaw Splitter::doubt(std::string_view field, int& open_brackets) const {
  if (!is_cautious()) return Flaw::none;
  int opened = 0;
  for (const char byte : field) {
    if (byte == '\t') return Flaw::tab;
    opened += static_cast<int>(byte == '(' || byte == '[' || byte == '{' || byte == '<');
    opened -= static_cast<int>(byte == ')' || byte == ']' || byte == '}' || byte == '>');
  }
  if (opened < 0 && open_brackets > 0) return Flaw::cut_brackets;
  open_brackets += std::max(opened, 0);

  const auto separates = [](char byte) { return byte == ',' || byte == ';'; };
  const bool stray =
      separator_ == ' ' && !field.empty() && (separates(field.front()) || separates(field.back()));
  return stray ? Flaw::stray_separator : Flaw::none;
}

Error Splitter::explain(Flaw flaw, std::string_view line) const {
  const std::string row = shown(trim(line));
  if (flaw == Flaw::open_quote || flaw == Flaw::text_after_quote) {
    return {Fault::bad_input,
            fmt::format("{} has {}", row,
                        flaw == Flaw::open_quote ? "a quote that is not closed on its line"
                                                 : "text after a closing quote"),
            "Put the whole field in quotes on one line, and double each quote inside it."};
  }
  const std::string_view sign = flaw == Flaw::tab            ? "has a tab"
                                : flaw == Flaw::cut_brackets ? "would be cut between brackets"
                                                             : "has a comma or semicolon too";
  return {Fault::bad_input,
          fmt::format("the file seems to be split at {}, but {} {}", separator_name(), row, sign),
          "Use tabs throughout, put names in quotes, or choose the separator with --separator."};
}

std::string_view Splitter::separator_name() const {
  switch (separator_) {
    case '\t':
      return "tabs";
    case ' ':
      return "spaces";
    case ',':
      return "commas";
    case ';':
      return "semicolons";
    default:
      return "line ends";
  }
}

}  // namespace sluice::text
