#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "parallel/blocks.hpp"
#include "sluice/detail/buffer.hpp"

namespace sluice {

/// The results of fixed size. Each rank keeps those of an equal stretch of the queries.
struct Measures {
  /// Takes a row of a JobTable for the `nth` query of this rank.
  void store(std::uint64_t nth, std::span<const std::uint64_t> row) {
    reached[nth] = row[0];
    for (std::size_t i = 0; i < lengths.size(); ++i) lengths[i][nth] = row[1 + i];
    const std::span<const std::uint64_t> bits = row.subspan(1 + lengths.size());
    for (std::size_t c = 0; c < bits.size(); ++c) {
      scores[nth * bits.size() + c] = std::bit_cast<double>(bits[c]);
    }
  }

  Blocks keepers;
  Buffer<std::uint64_t> reached;
  std::vector<Buffer<std::uint64_t>> lengths;  ///< by listing: each query's entries
  Buffer<double> scores;                       ///< queries × channels
  std::uint64_t resumed = 0;                   ///< queries, of all ranks, that the journal had
};

}  // namespace sluice
