#pragma once

#include <vector>

#include "prepare/members.hpp"
#include "prepare/swept_graph.hpp"
#include "sluice/sum.hpp"

namespace sluice {

struct SweeperInputs {
  Condensed condensed;
  std::vector<RemoteRow> hubs;             ///< by bit
  std::vector<Buffer<Index>> listed_rows;  ///< by listing
  bool first_listing_is_counted = false;   ///< as the sinks
  WeightedRows weighted;
  std::size_t channels = 0;
  SumOptions sum;
};

}  // namespace sluice
