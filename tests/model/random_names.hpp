#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

namespace sluice::test {

/// Names of many shapes, with repeats: numbers, numbers after a word, any bytes at lengths around
/// that of a key, and long names that differ only at their start, middle or end.
std::vector<std::string> random_names(std::mt19937_64& random, std::size_t count);

/// By comparing whole names.
std::vector<std::string> distinct_in_vertex_order(std::vector<std::string> names);

}  // namespace sluice::test
