// A summary edge u → w stands for a call from u and a return to w at one site, which enclose a
// same-level path. A *bridge* has a summary edge from each of its sources to each of its targets.
// So a callee whose parameters all reach all its results costs their sum at each site, and not
// their product.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/csr.hpp"
#include "graph/local_ids.hpp"

namespace sluice {

/// Bridges between local ids.
class Bridges {
 public:
  /// A bridge as numbers, for a message or a file: 2 × each source, then 2 × each target + 1.
  using Words = std::vector<std::uint64_t>;

  static double bytes(double bridges, double ends) { return sizeof(Index) * (2 * bridges + ends); }

  Index count() const { return ends_.rows() / 2; }
  std::uint64_t end_count() const { return ends_.items.size(); }
  /// The summary edges, one for each pair of a call and a return.
  std::uint64_t edge_count() const;
  std::span<const Index> sources(Index bridge) const { return ends_.row(2 * bridge); }
  std::span<const Index> targets(Index bridge) const { return ends_.row(2 * bridge + 1); }

  /// Neither list may be empty.
  void add(std::span<const Index> sources, std::span<const Index> targets);
  void add(const Bridges& more);
  /// Adds bridges between slots. May add ghosts.
  void add(std::span<const std::uint64_t> words, LocalIds& vertices);

  /// Collective. All the ranks' bridges on rank 0, and none on the others.
  Bridges gather(const Communicator& ranks) &&;

  /// Appends a bridge to `words`, with `number_of(id)` for each local id.
  void spell(Index bridge, const std::function<std::uint64_t(Index)>& number_of,
             Words& words) const;

 private:
  Csr<> ends_;
};

/// Cuts bridges between slots so that the sources of each part lie in one shard. By that shard.
std::vector<Bridges::Words> split_by_shard(std::span<const std::uint64_t> words,
                                           const LocalIds& vertices, int shards);

}  // namespace sluice
