#pragma once

#include <utility>

#include "device/arrays.hpp"
#include "graph/shard.hpp"

namespace sluice {

/// A Shard as kernels read it: whole, from the parts that the members of a crew have.
struct DeviceShard {
  /// Collective over the crew at work.
  explicit DeviceShard(Shard part)
      : vertices(std::move(part.vertices)),
        flows(join("sluice::shard::flows", std::move(part.flows))),
        jumps(join("sluice::shard::jumps", std::move(part.jumps))),
        calls(join("sluice::shard::calls", std::move(part.calls))),
        returns(join("sluice::shard::returns", std::move(part.returns))) {}

  std::uint64_t edge_count() const {
    return flows.size() + jumps.size() + calls.size() + returns.size();
  }
  /// Collective over the crew at work.
  Index count_ghosts() const {
    return static_cast<Index>(Crew::at_work().from_leader(vertices.size() - vertices.owned()));
  }
  void drop_edges() {
    flows = jumps = {};
    calls = returns = {};
  }

  LocalIds vertices;  ///< only the leader's has the ghosts
  DeviceArray<Arc> flows, jumps;
  DeviceArray<SiteArc> calls, returns;
};

}  // namespace sluice
