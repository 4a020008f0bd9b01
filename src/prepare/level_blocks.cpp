#include "prepare/level_blocks.hpp"

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

/// The rows that have a predecessor, by the length of the longest path to them.
std::vector<Index> in_level_order(const Csr<>& successors, Index row_count) {
  std::vector<Index> levels(row_count, 0);
  Index deepest = 0;
  for (Index row = 0; row < successors.rows(); ++row) {
    for (const Index next : successors.row(row)) {
      levels[next] = std::max(levels[next], levels[row] + 1);
      deepest = std::max(deepest, levels[next]);
    }
  }
  return make_csr(deepest,
                  [&](auto emit) {
                    for (Index row = 0; row < row_count; ++row) {
                      if (levels[row] > 0) emit(levels[row] - 1, row);
                    }
                  })
      .items;
}

}  // namespace

LevelBlocks make_level_blocks(const Csr<>& successors, Index row_count, Index block_edges) {
  LevelBlocks blocks;
  const std::vector<Index>& order = blocks.rows.items = in_level_order(successors, row_count);
  std::vector<Index> place_of(row_count, no_index);
  for (Index place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  blocks.predecessors = make_csr(order.size(), [&](auto emit) {
    for (Index row = 0; row < successors.rows(); ++row) {
      for (const Index next : successors.row(row)) emit(place_of[next], row);
    }
  });

  std::vector<Index> block_of = std::move(place_of);
  std::vector<std::pair<Index, Index>> waits;  // (earlier block, later block)
  std::vector<Index> last_dependent;
  const std::vector<Index>& edge_starts = blocks.predecessors.starts;
  for (Index place = 0; place < order.size(); ++place) {
    const Index block = block_of[order[place]] = blocks.rows.rows();
    for (const Index row : blocks.predecessors.row(place)) {
      const Index earlier = block_of[row];
      if (earlier < block && std::exchange(last_dependent[earlier], block) != block) {
        waits.emplace_back(earlier, block);
      }
    }
    const Index edges = edge_starts[place + 1] - edge_starts[blocks.rows.starts.back()];
    if (edges >= block_edges || place + 1 == order.size()) {
      blocks.rows.starts.push_back(place + 1);
      last_dependent.push_back(no_index);
    }
  }
  blocks.dependents = make_csr(blocks.rows.rows(), [&](auto emit) {
    for (const auto& [earlier, later] : waits) emit(earlier, later);
  });
  return blocks;
}

}  // namespace sluice
