// The rows of the vertices in a list: the sinks, the members of sets, or those with weights.
#pragma once

#include "device/device_csr.hpp"
#include "graph/local_ids.hpp"
#include "prepare/dealt_lists.hpp"
#include "prepare/links.hpp"

namespace sluice {

/// The vertices of a list, in its order.
struct Members {
  static double bytes(double members, double rows) {
    return sizeof(Index) * members + DeviceCsr<>::bytes(rows, members);
  }

  Members() = default;
  Members(const DeviceArray<Index>& member_rows, Index all_rows);

  KOKKOS_FUNCTION DeviceRow<Index> in(Index row) const {
    return rows.size() == 0 ? DeviceRow<Index>{} : by_row.row(row);
  }

  DeviceArray<Index> rows;  ///< by member
  DeviceCsr<> by_row;
};

// The functions are collective over the crew at work. `slots` are a member's part of a list, and
// `row_of` is by owned vertex.

/// For slots of this shard.
DeviceArray<Index> find_rows(const LocalIds& vertices, const DeviceArray<Index>& row_of,
                             Buffer<Slot> slots);

/// A term whose vertex lies in another shard has a *mirror* of that vertex's row.
struct TermRows {
  /// What it takes on the way to link this many mirrors with other shards' rows.
  static double exchange_bytes(double mirrors) {
    return (2 * sizeof(Slot) + 2 * sizeof(RemoteRow) + 2 * sizeof(Link)) * mirrors;
  }

  DeviceArray<Index> rows;
  Links mirrors;  ///< only the leader has them
};

/// For slots of any shard. It is also collective over the leaders' `sharers`. The mirror rows are
/// numbered from `first_mirror`.
TermRows find_term_rows(const Communicator& sharers, const LocalIds& vertices,
                        const DeviceArray<Index>& row_of, Buffer<Slot> slots, Index first_mirror);

}  // namespace sluice
