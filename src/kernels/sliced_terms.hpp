// Scoring sums *slices*. A rounded sum has one for each channel. An exact sum has as many as the
// channel's weights need (see reduce/slices.hpp), and each lists only the weights with bits in it,
// so a wide range of exponents costs no further passes over all of them.
#pragma once

#include <cstddef>
#include <vector>

#include "reduce/slices.hpp"
#include "sluice/communicator.hpp"
#include "sluice/sum.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Where one slice's terms lie in the arrays of SlicedTerms.
struct TermList {
  reduce::Slice slice;
  std::size_t first_row, first_weight, size;
};

struct SlicedTerms {
  std::vector<reduce::Slice> slices() const;
  std::size_t longest_list() const;

  std::vector<TermList> lists;
  std::vector<Index> rows;
  std::vector<double> weights;
};

/// Collective. `rows` and `weights` are this shard's WeightedRows.
SlicedTerms slice_terms(const Communicator& sharers, std::vector<Index> rows,
                        std::vector<double> weights, std::size_t channels, Sum method);

}  // namespace sluice
