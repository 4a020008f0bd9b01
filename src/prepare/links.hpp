// Rows that stand in for rows of other shards.
#pragma once

#include <span>
#include <vector>

#include "graph/csr.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// A row here, and its counterpart in another shard.
struct Link {
  Index row, remote_row;
};

/// Links by that other shard.
using Links = Csr<Link>;

struct RemoteRow {
  int shard;
  Index row;

  bool operator==(const RemoteRow&) const = default;
  bool operator<(const RemoteRow& other) const {
    return shard != other.shard ? shard < other.shard : row < other.row;
  }
};

struct StandIns {
  std::vector<Index> rows;  ///< the local row for each row that was asked for
  Links links;
};

/// Adds one row to `row_count` for each distinct row of another shard. A row of this shard stands
/// for itself.
StandIns add_stand_ins(const Communicator& sharers, std::span<const RemoteRow> wanted,
                       Index& row_count);

/// Collective. The links that lead to this shard, seen from here.
Links reverse_links(const Communicator& sharers, const Links& links);

}  // namespace sluice
