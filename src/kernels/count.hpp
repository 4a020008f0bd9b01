// Counts and lists of what each query reached. Results are by lane, tile after tile.
#pragma once

#include <cstdint>

#include "kernels/frontier.hpp"
#include "parallel/blocks.hpp"

namespace sluice {

/// Sets `counts` to the vertices of the active rows that each query reached, and returns the number
/// of active rows.
std::uint64_t count_vertices(const Frontier& frontier, const BatchPlan& plan,
                             const DeviceArray<Index>& vertex_count,
                             const DeviceArray<std::uint64_t>& counts);

/// Sets `counts` to how many of the given stretch of `rows` each query reached.
void count_watched(const Frontier& frontier, const BatchPlan& plan, const DeviceArray<Index>& rows,
                   Range stretch, const DeviceArray<std::uint64_t>& counts);

/// Writes those rows' indices to `entries`, ascending, from where each query's cursor points.
void list_watched(const Frontier& frontier, const BatchPlan& plan, const DeviceArray<Index>& rows,
                  Range stretch, const DeviceArray<std::uint64_t>& cursors,
                  const DeviceArray<Index>& entries);

}  // namespace sluice
