// The collectives, for lists of names.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "parallel/blocks.hpp"
#include "sluice/names.hpp"

namespace sluice {

/// Names grouped by the rank that they come from.
struct NameParcels {
  Names names;
  std::vector<std::uint64_t> starts;  ///< per rank, and one more

  std::vector<Range> ranges() const;
};

/// Sends the names in `outgoing[r]` to rank r. The ranges may overlap.
NameParcels all_to_all(const Communicator& ranks, const Names& names,
                       const std::vector<Range>& outgoing);

/// Every rank's names in rank order, on every rank.
Names all_gather(const Communicator& ranks, const Names& names);

/// Every rank's names in rank order on rank 0, and none on the others.
Names gather(const Communicator& ranks, const Names& names);

/// Calls `consume(piece)` on rank 0 for all the ranks' names, in rank order.
void stream_to_root(const Communicator& ranks, const Names& names,
                    const std::function<void(const Names&)>& consume);

}  // namespace sluice
