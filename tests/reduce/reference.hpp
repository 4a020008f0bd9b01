// What a sum should be, by means that share no code with Sluice, and terms that are hard to sum.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "sluice/sum.hpp"

namespace sluice::test {

/// By the recipe of docs/sums.md, or by MPFR for Sum::exact. An absent term has a place in its
/// chunk, but is not added.
double expected_sum(const std::vector<std::optional<double>>& terms, const SumOptions& options);
double expected_sum(std::span<const double> terms, const SumOptions& options);

/// `count` terms with exponents from `lowest` to `highest`, both within -1074 to 1023. Most cancel
/// each other, and their fractions are often all ones or all zeros, which makes carries and ties.
std::vector<double> hard_terms(std::mt19937_64& random, std::size_t count, int lowest, int highest);

/// A factor for each of these terms, such that the products round, and cancel as the terms do.
std::vector<double> factors_for(std::vector<double> terms);

/// For comparing values so that -0 and NaNs count.
std::vector<std::uint64_t> bits_of(const std::vector<double>& values);

}  // namespace sluice::test
