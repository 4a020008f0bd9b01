#include "prepare/swept_graph.hpp"

#include <algorithm>
#include <utility>

#include "graph/components.hpp"
#include "parallel/routing.hpp"
#include "support/bits.hpp"

namespace sluice {
namespace {

/// The rows of the owned nodes; ghosts are left with `no_index`.
Components number_inner_rows(const Csr<>& successors, Index owned_nodes) {
  Components components = find_components(successors);
  if (owned_nodes == successors.rows()) return components;

  std::vector<Index> rows(components.count, 0);
  for (Index ghost = owned_nodes; ghost < successors.rows(); ++ghost) {
    rows[components.of_node[ghost]] = no_index;
  }
  components.count = 0;
  for (Index& row : rows) row = row == no_index ? no_index : components.count++;
  for (Index& component : components.of_node) component = rows[component];
  return components;
}

/// Gives a row to each ghost node that an edge leads to; those with one remote row share it.
void add_ghost_rows(const Communicator& sharers, const LocalIds& vertices,
                    const LayeredGraph& layered, std::vector<Index>& row_of, SweptGraph& swept) {
  const Index layers = layered.layers;
  std::vector<Index> ghosts;
  std::copy_if(layered.successors.items.begin(), layered.successors.items.end(),
               std::back_inserter(ghosts), [&](Index node) { return row_of[node] == no_index; });
  std::sort(ghosts.begin(), ghosts.end());
  ghosts.erase(std::unique(ghosts.begin(), ghosts.end()), ghosts.end());

  std::vector<std::uint64_t> remote_nodes(ghosts.size());
  std::transform(ghosts.begin(), ghosts.end(), remote_nodes.begin(),
                 [&](Index node) { return vertices.slot(node / layers) * layers + node % layers; });
  const auto owner = [&](std::uint64_t node) { return vertices.shard_of(node / layers); };
  const std::vector<RemoteRow> remote_rows =
      ask<std::uint64_t>(sharers, remote_nodes, owner, [&](std::uint64_t node) {
        return RemoteRow{sharers.rank(),
                         row_of[vertices.of_owned(node / layers) * layers + node % layers]};
      });

  const StandIns stand_ins = add_stand_ins(sharers, remote_rows, swept.rows);
  for (std::size_t i = 0; i < ghosts.size(); ++i) row_of[ghosts[i]] = stand_ins.rows[i];
  swept.ghosts = stand_ins.links;
}

/// Drops the edges within a row, and repeats.
Csr<> merge_edges(const Csr<>& successors, const std::vector<Index>& row_of, Index inner_rows,
                  Index rows) {
  Csr<> merged = make_csr(inner_rows, [&](auto emit) {
    for (Index node = 0; node < successors.rows(); ++node) {
      for (const Index next : successors.row(node)) {
        if (row_of[next] != row_of[node]) emit(row_of[node], row_of[next]);
      }
    }
  });
  std::vector<Index> last_seen_from(rows, no_index);
  Index kept = 0;
  for (Index row = 0; row < inner_rows; ++row) {
    const std::span<const Index> targets = merged.row(row);
    merged.starts[row] = kept;
    for (const Index next : targets) {
      if (std::exchange(last_seen_from[next], row) != row) merged.items[kept++] = next;
    }
  }
  merged.starts.back() = kept;
  merged.items.resize(kept);
  return merged;
}

}  // namespace

SweptGraph condense(const Communicator& sharers, const LocalIds& vertices, LayeredGraph layered) {
  const Index layers = layered.layers;
  auto [count, row_of] = number_inner_rows(layered.successors, vertices.owned() * layers);
  const Index inner_rows = checked_index(divide_up(count, word_bits) * word_bits, "rows");

  SweptGraph swept;
  swept.rows = inner_rows;
  add_ghost_rows(sharers, vertices, layered, row_of, swept);
  swept.successors = merge_edges(layered.successors, row_of, inner_rows, swept.rows);
  release(layered.successors);

  swept.vertex_count.resize(inner_rows);
  swept.seed_row.resize(vertices.owned());
  swept.answer_row.resize(vertices.owned());
  for (Index vertex = 0; vertex < vertices.owned(); ++vertex) {
    swept.seed_row[vertex] = row_of[vertex * layers + layered.seed_layer];
    swept.answer_row[vertex] = row_of[vertex * layers + layers - 1];
    ++swept.vertex_count[swept.answer_row[vertex]];
  }
  return swept;
}

}  // namespace sluice
