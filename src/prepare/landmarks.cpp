#include "prepare/landmarks.hpp"

#include "parallel/routing.hpp"

namespace sluice {
namespace {

// Landmarks only guide the order of the work, so paths that cross shards more often are let go.
constexpr int most_crossings = 8;

/// Collective. Gives each ghost row the landmarks of its remote row; false if none changed.
bool refresh_ghosts(const Communicator& sharers, const Links& ghosts, std::vector<Word>& marks) {
  std::vector<RemoteRow> remote_rows;
  for (int shard = 0; shard < sharers.size(); ++shard) {
    for (const Link link : ghosts.row(shard)) remote_rows.push_back({shard, link.remote_row});
  }
  const std::vector<Word> remote_marks = ask<RemoteRow>(
      sharers, remote_rows, [](RemoteRow remote) { return remote.shard; },
      [&](RemoteRow remote) { return marks[remote.row]; });
  std::uint64_t changes = 0;
  for (std::size_t i = 0; i < remote_marks.size(); ++i) {
    if (std::exchange(marks[ghosts.items[i].row], remote_marks[i]) != remote_marks[i]) ++changes;
  }
  return sum_over(sharers, changes) > 0;
}

}  // namespace

std::vector<Word> find_landmarks(const Communicator& sharers, const SweptGraph& graph) {
  const Blocks rows = Blocks::of_sizes(sharers, graph.successors.rows());
  const Range own = rows.of(sharers.rank());
  std::vector<Word> marks(graph.rows);
  for (std::uint64_t landmark = 0; landmark < word_bits; ++landmark) {
    const std::uint64_t row = rows.total() * (2 * landmark + 1) / word_bits / 2;
    if (own.contains(row)) marks[row - own.begin] |= bit_of(landmark);
  }
  int crossings = 0;
  do {
    for (Index row = graph.successors.rows(); row-- > 0;) {
      for (const Index next : graph.successors.row(row)) marks[row] |= marks[next];
    }
  } while (crossings++ < most_crossings && refresh_ghosts(sharers, graph.ghosts, marks));
  return marks;
}

}  // namespace sluice
