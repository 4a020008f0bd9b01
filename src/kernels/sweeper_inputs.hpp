#pragma once

#include <vector>

#include "prepare/hub_sets.hpp"
#include "prepare/members.hpp"
#include "prepare/swept_graph.hpp"
#include "reduce/slices.hpp"
#include "sluice/sum.hpp"

namespace sluice {

/// What a shard's workers only read. A crew has one copy of the arrays.
struct SweeperInputs {
  SweptGraph graph;
  DeviceArray<Index> level_starts;
  DeviceArray<RemoteRow> ghosts;   ///< by ghost row
  DeviceArray<Word> acyclic_rows;  ///< only with graph shards
  std::vector<RemoteRow> hubs;     ///< by bit
  HubSet acyclic_hubs = 0;
  std::vector<Members> listings;
  bool first_listing_is_counted = false;  ///< as the sinks
  Members terms;
  DeviceArray<double> weights;  ///< terms × channels
  std::size_t channels = 0;
  std::vector<reduce::Slice> slices;  ///< the running sums that a query needs
  SumOptions sum;
};

}  // namespace sluice
