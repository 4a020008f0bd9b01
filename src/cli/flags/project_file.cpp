#include "flags/project_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json_file.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;
using Holds = Flag::Holds;
using Json = nlohmann::json;

constexpr const char* clang_key = "clang-flags";

/// Its long name without the dashes.
std::string key_of(const Flag& flag) {
  return flag.is_positional() ? "files" : flag.names.substr(flag.names.find("--") + 2);
}

Json read_flags(const fs::path& file) {
  const Json whole = read_json_file(file, [](const std::string& why) {
    return Error(
        Fault::bad_input, "it " + why,
        "Check the file's name, and write JSON in UTF-8, with no comma after a last item.");
  });
  Json flags = whole.contains("flags") ? whole["flags"] : Json::object();
  if (flags.is_object()) return flags;
  throw Error(Fault::bad_input, "flags is not an object",
              R"(Write it as in "flags": {"exclude": "tests", "library": true}.)");
}

/// A value that is no list counts as a list of one.
std::vector<std::string> words_of(const std::string& key, const Json& value) {
  std::vector<std::string> words;
  for (const Json& item : value.is_array() ? value : Json::array({value})) {
    words.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    if ((!item.is_string() && !item.is_number()) || words.back().find('\0') != std::string::npos) {
      throw Error(Fault::bad_input, fmt::format("flags.{} cannot be {}", key, item.dump()),
                  "Write text in quotes there, or a number.");
    }
  }
  return words;
}

/// Checks the value even if the command line overrides it, as far as its form goes.
std::vector<std::string> values_for(const Flag& flag, const Json& value, const fs::path& folder) {
  const std::string key = key_of(flag);
  if (flag.is_switch()) {
    if (value.is_boolean()) return std::vector<std::string>(value.get<bool>() ? 1 : 0);
    throw Error(Fault::bad_input, fmt::format("flags.{} cannot be {}", key, value.dump()),
                "Write true or false there, without quotes.");
  }
  std::vector<std::string> words = words_of(key, value);
  if (flag.holds == Holds::words && !flag.repeats) return {fmt::to_string(fmt::join(words, ","))};
  if (!flag.repeats && words.size() != 1) {
    throw Error(Fault::bad_input, fmt::format("flags.{} has {} values", key, words.size()),
                "Give it one.");
  }
  for (std::string& word : words) {
    const bool is_path = flag.holds == Holds::path ||
                         (flag.holds == Holds::program && word.find('/') != std::string::npos);
    if (is_path && !word.empty() && word != "-") word = folder / word;
  }
  return words;
}

}  // namespace

std::vector<FlagGroup> ProjectFile::share(std::vector<FlagGroup> groups) {
  for (FlagGroup& group : groups) {
    for (Flag& flag : group.flags) {
      flag.required = false;
      flags_.push_back(flag);
      flag.take = [this, key = key_of(flag), take = flag.take](const std::string& value) {
        given_.insert(key);
        take(value);
      };
    }
  }
  return groups;
}

std::vector<std::string> ProjectFile::apply(const fs::path& file) const try {
  const Json flags = read_flags(file);
  for (const auto& [key, value] : flags.items()) {
    if (key == clang_key) continue;
    const auto flag = std::ranges::find(flags_, key, key_of);
    if (flag == flags_.end()) {
      std::set<std::string> keys{clang_key};
      for (const Flag& known : flags_) keys.insert(key_of(known));
      throw Error(Fault::bad_input, fmt::format("flags has the unknown key {}", Json(key).dump()),
                  fmt::format("Use only these keys there: {}.", fmt::join(keys, ", ")));
    }
    const std::vector<std::string> values = values_for(*flag, value, file.parent_path());
    const bool adds_up = flag->repeats && !flag->is_positional();
    if (adds_up || !given_.contains(key)) std::ranges::for_each(values, flag->take);
  }
  return words_of(clang_key, flags.value(clang_key, Json::array()));
} catch (const Error& error) {
  throw Error(error.fault(), fmt::format("{}: {}", file.string(), error.problem()), error.fix());
}

}  // namespace sluice::cli
