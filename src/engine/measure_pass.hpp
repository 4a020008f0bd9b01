#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
#include "engine/phase_clock.hpp"
#include "engine/wave.hpp"

namespace sluice {

/// The results of fixed size. Each rank keeps those of an equal stretch of the queries.
struct Measures {
  Blocks keepers;
  Buffer<std::uint64_t> reached;
  std::vector<Buffer<std::uint64_t>> lengths;  ///< by listing: each query's entries
  Buffer<double> scores;                       ///< queries × channels
  std::uint64_t resumed = 0;                   ///< queries, of all ranks, that the journal had
};

/// Collective. Solves every query.
Measures measure_queries(const Engine& engine, const QuerySource& queries, PhaseClock& clock,
                         const Progress& progress);

}  // namespace sluice
