// Just enough text reading for clean benchmark inputs.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace baseline {

class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  /// Empty after the last word.
  std::string_view next() {
    const auto is_blank = [](char c) { return c == '\t' || c == ' ' || c == '\r'; };
    const auto begin = std::find_if_not(rest_.begin(), rest_.end(), is_blank);
    const auto end = std::find_if(begin, rest_.end(), is_blank);
    rest_ = {end, rest_.end()};
    return {begin, end};
  }

 private:
  std::string_view rest_;
};

inline std::uint32_t number(std::string_view word) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size() || value < 0) {
    throw std::runtime_error("'" + std::string(word) + "' is not a number from 0 to 2^31 - 1");
  }
  return value;
}

/// Calls `visit(Words)` for each line that has any, and adds the place to its errors.
template <class Visit>
void for_each_line(const std::string& path, Visit visit) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot open " + path);
  std::string line;
  for (std::size_t count = 1; std::getline(file, line); ++count) {
    try {
      if (!Words(line).next().empty()) visit(Words(line));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path + ":" + std::to_string(count) + ": " + error.what());
    }
  }
}

}  // namespace baseline
