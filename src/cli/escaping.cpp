#include "escaping.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace sluice::cli {
namespace {

bool is_one_of(char character, std::string_view set) { return set.find(character) != set.npos; }

/// Whether byte `at` belongs to a control character. U+0080 to U+009F take two bytes in UTF-8.
bool is_control(std::string_view text, std::size_t at) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const auto starts_pair = [&](std::size_t i) {
    return i + 1 < text.size() && byte(i) == 0xc2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xa0;
  };
  return byte(at) < 0x20 || byte(at) == 0x7f || starts_pair(at) || (at > 0 && starts_pair(at - 1));
}

template <class IsSpecial>
std::string escape(std::string_view text, IsSpecial is_special) {
  constexpr std::string_view with_letter = "\t\n\r\\", letters = "tnr\\";
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_control(text, at) && !is_special(at)) {
      escaped += text[at];
    } else if (const std::size_t found = with_letter.find(text[at]); found != text.npos) {
      escaped += {'\\', letters[found]};
    } else {
      escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[at]));
    }
  }
  return escaped;
}

}  // namespace

std::string for_terminal(std::string_view text) {
  return escape(text, [](std::size_t) { return false; });
}

std::string for_tsv(std::string_view text, std::string_view separators) {
  return escape(text, [&](std::size_t at) {
    return text[at] == '\\' || is_one_of(text[at], separators) ||
           (at == 0 && is_one_of(text[at], "=+-@\""));
  });
}

std::string for_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string for_dot(std::string_view text) {
  std::string label = "\"";
  for (const char character : for_terminal(text)) {
    if (is_one_of(character, "\"\\")) label += '\\';
    label += character;
    if (character == '&') label += "amp;";  // Graphviz decodes entities in every label
  }
  return label + '"';
}

std::string for_graph_file(std::string_view text) {
  constexpr std::array blanks{" ", "\u00a0", "\ufeff"};
  const bool padded = std::any_of(blanks.begin(), blanks.end(), [&](const char* blank) {
    return text.starts_with(blank) || text.ends_with(blank);
  });
  if (!padded && !text.starts_with('"') && for_terminal(text) == text) return std::string(text);
  std::string field = "\"";
  for (const char character : text) field.append(character == '"' ? 2 : 1, character);
  return field + '"';
}

}  // namespace sluice::cli
