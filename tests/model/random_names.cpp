#include "model/random_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sluice/names.hpp"

namespace sluice::test {
namespace {

std::string random_name(std::mt19937_64& random, std::size_t count) {
  const std::uint64_t number = random() % count;
  switch (random() % 7) {
    case 0:
      return std::to_string(number);
    case 1:
      return fmt::format("input{}", number);
    case 2:
      return fmt::format("a{}.{}", number % 97, number / 97);
    case 3:
      return fmt::format("a_procedure_with_a_long_name:{:06}:fact", number);
    case 4:
      return fmt::format("{:03} has a common tail {}", number % 100, number % 7);
    default:
      std::string name(1 + random() % 18, 'x');
      for (int i = 0; i < 2; ++i) {
        const std::size_t place = random() % name.size();
        name[place] = static_cast<char>(1 + random() % 255);
      }
      return name;
  }
}

}  // namespace

std::vector<std::string> random_names(std::mt19937_64& random, std::size_t count) {
  std::vector<std::string> names(count);
  for (std::string& name : names) name = random_name(random, count);
  return names;
}

std::vector<std::string> distinct_in_vertex_order(std::vector<std::string> names) {
  std::sort(names.begin(), names.end(), in_vertex_order);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace sluice::test
