// JSON that Sluice reads.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <nlohmann/json.hpp>

#include "sluice/error.hpp"

namespace sluice {

/// The library's message without its code in front, and without the user's bytes.
std::string describe_json_error(const nlohmann::json::exception& error);

/// Makes the Error for a file, from words that follow its name, such as "is empty".
using JsonRefusal = std::function<Error(const std::string& why)>;

/// The file may start with a byte order mark, and hold comments.
nlohmann::json read_json_file(const std::filesystem::path& file, const JsonRefusal& refusal);

}  // namespace sluice
