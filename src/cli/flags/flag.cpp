#include "flags/flag.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sluice/error.hpp"

namespace sluice::cli {
namespace {

using Holds = Flag::Holds;

Error bad_value(const std::string& names, const std::string& value, const std::string& wanted) {
  const std::string name = names.substr(0, names.find(','));
  return {Fault::bad_input, fmt::format("{} cannot be '{}'", name, value),
          fmt::format("Give it {}.", wanted)};
}

}  // namespace

Flag switch_flag(const std::string& names, bool& target, const std::string& help) {
  return {names, "", help, [&target](const std::string&) { target = true; }};
}

Flag file_flag(const std::string& names, std::filesystem::path& target, const std::string& help) {
  const auto take = [names, &target](const std::string& value) {
    // An unset shell variable leaves nothing here, or lets the next flag take its place.
    if (value.empty() || value.starts_with("--")) {
      throw bad_value(names, value, "the name of a file");
    }
    target = value;
  };
  return {.names = names, .value_name = "FILE", .help = help, .take = take, .holds = Holds::path};
}

Flag folder_flag(const std::string& names, std::filesystem::path& target, const std::string& help) {
  Flag flag = file_flag(names, target, help);
  flag.value_name = "DIR";
  return flag;
}

Flag files_flag(const std::string& names, std::vector<std::filesystem::path>& target,
                const std::string& help) {
  const auto take = [names, &target](const std::string& value) {
    file_flag(names, target.emplace_back(), "").take(value);
  };
  return {.names = names,
          .value_name = "FILE",
          .help = help,
          .take = take,
          .repeats = true,
          .holds = Holds::path};
}

Flag list_flag(const std::string& name,
               const std::function<void(const std::vector<std::string>&)>& take,
               const std::string& help) {
  const auto split = [take](const std::string& value) {
    std::istringstream list(value + ',');
    std::vector<std::string> words;
    for (std::string word; std::getline(list, word, ',');) words.push_back(word);
    take(words);
  };
  return {.names = name, .value_name = "LIST", .help = help, .take = split, .holds = Holds::words};
}

Flag number_flag(const std::string& name, std::uint64_t least, std::uint64_t most,
                 const std::function<void(std::uint64_t)>& take, const std::string& help) {
  return {name, "N", help, [=](const std::string& value) {
            std::uint64_t number = 0;
            const char* const end = value.data() + value.size();
            const auto [stop, failure] = std::from_chars(value.data(), end, number);
            if (failure != std::errc() || stop != end || number < least || number > most) {
              throw bad_value(name, value,
                              fmt::format("a whole number from {} to {}", least, most));
            }
            take(number);
          }};
}

Flag size_flag(const std::string& name, std::uint64_t& target, const std::string& help) {
  return {name, "SIZE", help, [name, &target](const std::string& value) {
            const std::optional<std::uint64_t> bytes = parse_size(value);
            if (!bytes) throw bad_value(name, value, "a size with its unit, such as 512M or 1.5G");
            target = *bytes;
          }};
}

Flag word_flag(const std::string& name, const std::vector<std::string>& words,
               const std::function<void(std::size_t)>& take, const std::string& help) {
  return {name, fmt::to_string(fmt::join(words, "|")), help, [=](const std::string& value) {
            const auto found = std::find(words.begin(), words.end(), value);
            if (found == words.end()) {
              throw bad_value(name, value, fmt::format("one of: {}", fmt::join(words, ", ")));
            }
            take(found - words.begin());
          }};
}

}  // namespace sluice::cli
