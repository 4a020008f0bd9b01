// Flags as plain data, so that only command_line.cpp compiles the parser.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "sluice/spelling.hpp"

namespace sluice::cli {

/// The functions below make flags that write to a variable, which must outlive them.
struct Flag {
  std::string names;       ///< "-o,--output", or "GRAPH" for a positional argument
  std::string value_name;  ///< empty for a switch
  std::string help;
  std::function<void(const std::string&)> take;  ///< throws an Error if the value is bad
  bool required = false;
  bool repeats = false;  ///< `take` gets each value in turn

  /// What a project's file must know of the value.
  enum class Holds : std::uint8_t {
    word,
    words,  ///< with commas between them
    path,
    program,  ///< a path, or a bare name that is looked for in PATH
  };
  Holds holds = Holds::word;

  bool is_switch() const { return value_name.empty(); }
  bool is_positional() const { return !names.starts_with('-'); }
};

struct FlagGroup {
  std::string title;
  std::vector<Flag> flags;
};

/// Without its other flags.
inline FlagGroup only(FlagGroup group, const std::vector<std::string>& names) {
  std::erase_if(group.flags,
                [&](const Flag& flag) { return std::ranges::count(names, flag.names) == 0; });
  return group;
}

inline Flag required(Flag flag) {
  flag.required = true;
  return flag;
}

Flag switch_flag(const std::string& names, bool& target, const std::string& help);

Flag file_flag(const std::string& names, std::filesystem::path& target, const std::string& help);

Flag folder_flag(const std::string& names, std::filesystem::path& target, const std::string& help);

Flag files_flag(const std::string& names, std::vector<std::filesystem::path>& target,
                const std::string& help);

/// Words with commas between them. `take` gets all of them, even those that are empty.
Flag list_flag(const std::string& name,
               const std::function<void(const std::vector<std::string>&)>& take,
               const std::string& help);

/// A decimal number from `least` to `most`.
Flag number_flag(const std::string& name, std::uint64_t least, std::uint64_t most,
                 const std::function<void(std::uint64_t)>& take, const std::string& help);

template <class Number>
Flag number_flag(const std::string& name, Number& target, std::uint64_t least,
                 const std::string& help, std::uint64_t most = std::numeric_limits<Number>::max()) {
  const auto take = [&target](std::uint64_t number) { target = static_cast<Number>(number); };
  return number_flag(name, least, most, take, help);
}

/// Bytes, with a unit: K, M, G or T, all powers of 1024.
Flag size_flag(const std::string& name, std::uint64_t& target, const std::string& help);

/// One of `words`, of which `take` gets the index.
Flag word_flag(const std::string& name, const std::vector<std::string>& words,
               const std::function<void(std::size_t)>& take, const std::string& help);

/// An enumeration that has a Spelling. What `target` holds now is the default.
template <class Option>
Flag choice_flag(const std::string& name, Option& target, const std::string& help) {
  const auto& words = Spelling<Option>::words;
  const auto take = [&target](std::size_t index) { target = static_cast<Option>(index); };
  return word_flag(name, {words.begin(), words.end()}, take,
                   help + " (default " + std::string(spell(target)) + ")");
}

}  // namespace sluice::cli
