// A search's paths in the form that users get. Their sites are views into `sites`.
#pragma once

#include <cstdint>
#include <vector>

#include "sluice/witness.hpp"
#include "verify/paths/nearest.hpp"

namespace sluice::verify {

class Witnesses {
 public:
  /// Both outlive it.
  Witnesses(const SearchGraph& graph, const Names& sites) : graph_(graph), sites_(sites) {}

  WitnessEdge edge_of(const Arc& arc) const;

  /// For each goal, one for each of its paths.
  std::vector<std::vector<QueryWitness>> of(const Nearest& found, std::uint64_t max_edges) const;
  /// Of an outer path.
  QueryWitness of(const PathTable& paths, Index path, std::uint64_t max_edges) const;

 private:
  const SearchGraph& graph_;
  const Names& sites_;
};

}  // namespace sluice::verify
