#include "prepare/level_blocks.hpp"

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

/// The rows that have a predecessor, by the length of the longest path to them.
Csr<> rows_by_level(const Csr<>& successors, Index row_count) {
  std::vector<Index> levels(row_count, 0);
  Index deepest = 0;
  for (Index row = 0; row < successors.rows(); ++row) {
    for (const Index next : successors.row(row)) {
      levels[next] = std::max(levels[next], levels[row] + 1);
      deepest = std::max(deepest, levels[next]);
    }
  }
  return make_csr(deepest, [&](auto emit) {
    for (Index row = 0; row < row_count; ++row) {
      if (levels[row] > 0) emit(levels[row] - 1, row);
    }
  });
}

void add_segments(LevelBlocks& blocks, const Csr<>& successors, Index row_count, Index longest) {
  const Csr<> levels = rows_by_level(successors, row_count);
  std::vector<Index> place_of(row_count);
  for (Index place = 0; place < levels.items.size(); ++place) place_of[levels.items[place]] = place;
  Csr<> whole = make_csr(levels.items.size(), [&](auto emit) {
    for (Index row = 0; row < successors.rows(); ++row) {
      for (const Index next : successors.row(row)) emit(place_of[next], row);
    }
  });

  blocks.level_starts = {0};
  for (Index level = 0, place = 0; level < levels.rows(); ++level) {
    for (const Index row : levels.row(level)) {
      const std::uint64_t edges = whole.row(place).size();
      const std::uint64_t parts = divide_up(edges, longest);
      if (parts > 1) blocks.long_rows.push_back(row);
      for (std::uint64_t part = 1; part <= parts; ++part) {
        blocks.rows.push_back(row);
        blocks.predecessors.starts.push_back(whole.starts[place] + Index(edges * part / parts));
      }
      ++place;
    }
    blocks.level_starts.push_back(blocks.predecessors.rows());
  }
  blocks.predecessors.items = std::move(whole.items);
}

void add_followers(LevelBlocks& blocks, const Csr<>& successors, Index row_count, Index most) {
  blocks.sleepless.resize(divide_up(blocks.rows.size(), word_bits));
  blocks.followers = make_csr(row_count, [&](auto emit) {
    for (Index segment = 0; segment < blocks.rows.size(); ++segment) {
      for (const Index row : blocks.predecessors.row(segment)) {
        if (successors.row(row).size() <= most) {
          emit(row, segment);
        } else {
          blocks.sleepless[segment / word_bits] |= bit_of(segment);
        }
      }
    }
  });
}

void add_blocks(LevelBlocks& blocks, Index row_count, Index block_edges) {
  std::vector<Index> block_of(row_count, no_index);
  std::vector<std::pair<Index, Index>> waits;  // (earlier block, later block)
  std::vector<Index> last_dependent;           // by finished block
  const std::vector<Index>& edge_starts = blocks.predecessors.starts;
  blocks.block_starts = {0};
  for (Index segment = 0; segment < blocks.rows.size(); ++segment) {
    const Index block = block_of[blocks.rows[segment]] = Index(last_dependent.size());
    for (const Index row : blocks.predecessors.row(segment)) {
      const Index earlier = block_of[row];
      if (earlier < block && std::exchange(last_dependent[earlier], block) != block) {
        waits.emplace_back(earlier, block);
      }
    }
    const Index next = segment + 1;
    const bool is_full = edge_starts[next] - edge_starts[blocks.block_starts.back()] >= block_edges;
    if (next == blocks.rows.size() || (is_full && blocks.rows[next] != blocks.rows[segment])) {
      blocks.block_starts.push_back(next);
      last_dependent.push_back(no_index);
    }
  }
  blocks.dependents = make_csr(last_dependent.size(), [&](auto emit) {
    for (const auto& [earlier, later] : waits) emit(earlier, later);
  });
}

}  // namespace

LevelBlocks make_level_blocks(const Csr<>& successors, Index row_count, BlockSizes sizes) {
  LevelBlocks blocks;
  add_segments(blocks, successors, row_count, sizes.segment_edges);
  add_followers(blocks, successors, row_count, sizes.segment_edges);
  add_blocks(blocks, row_count, sizes.block_edges);
  return blocks;
}

}  // namespace sluice
