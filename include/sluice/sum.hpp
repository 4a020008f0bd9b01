#pragma once

#include <cstdint>

namespace sluice {

enum class Sum {
  fast,           ///< plain sums in any order: the last bits may vary from run to run
  kahan,          ///< ordered and compensated
  double_double,  ///< ordered, with about 106 bits
  exact,          ///< the true sum, rounded once to nearest-even
};

/// With the terms, these fix every bit of an ordered sum; docs/sums.md has the recipe.
struct SumOptions {
  Sum method = Sum::double_double;
  std::uint64_t chunk = 4096;
};

}  // namespace sluice
