#include "io/print/json_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace sluice {

std::string describe_json_error(const nlohmann::json::exception& error) {
  std::string_view reason = error.what();
  reason.remove_prefix(reason.find(' ') + 1);
  return std::string(reason.substr(0, reason.find("; last read")));
}

nlohmann::json read_json_file(const std::filesystem::path& file, const JsonRefusal& refusal) {
  std::ostringstream content;
  errno = 0;
  if (!(content << std::ifstream(file, std::ios::binary).rdbuf())) {
    throw refusal(errno == 0 ? "is empty" : std::string("cannot be read: ") + std::strerror(errno));
  }
  // The parser would take it for the end of the text.
  if (content.view().find('\0') != std::string_view::npos) {
    throw refusal("holds a NUL byte, as binary and UTF-16 files do");
  }
  try {
    return nlohmann::json::parse(content.view(), nullptr, /*allow_exceptions=*/true,
                                 /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    throw refusal("is not JSON: " + describe_json_error(error));
  }
}

}  // namespace sluice
