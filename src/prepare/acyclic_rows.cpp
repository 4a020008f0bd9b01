#include "prepare/acyclic_rows.hpp"

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "device/mirrored.hpp"
#include "parallel/routing.hpp"

namespace sluice {
namespace {

using Flag = std::uint8_t;

/// Each crossing costs a pass over the shard, so they end once they clear less than this share of
/// the links that are left. A ghost that is missed only costs time in the sweep.
constexpr std::uint64_t least_share = 64;

/// Collective. Clears the ghosts whose rows are clear, and drops their `entries`, the links that
/// lead to this shard. True if another crossing seems worth its cost.
bool cross(const Communicator& sharers, std::vector<std::pair<Index, RemoteRow>>& entries,
           const Mirrored<Flag>& suspects) {
  const std::span<Flag> is_suspect = suspects.to_host();
  std::vector<RemoteRow> cleared;
  std::erase_if(entries, [&](const auto& entry) {
    if (is_suspect[entry.first] == 0) cleared.push_back(entry.second);
    return is_suspect[entry.first] == 0;
  });
  std::array<std::uint64_t, 2> counts{cleared.size(), entries.size()};
  const auto owner = [](RemoteRow ghost) { return ghost.shard; };
  for (const RemoteRow ghost : route(sharers, std::move(cleared), owner).items) {
    is_suspect[ghost.row] = 0;
  }
  suspects.to_device(is_suspect.size());
  sum_over(sharers, counts);
  return counts[1] > 0 && counts[0] * least_share >= counts[1];
}

}  // namespace

DeviceArray<Word> find_acyclic_rows(const Communicator& sharers, const Condensed& condensed) {
  const char* const label = "sluice::graph::acyclic_rows";
  const Crew& crew = Crew::at_work();
  std::vector<std::pair<Index, RemoteRow>> entries;
  crew.lead([&] {
    const Links links = reverse_links(sharers, condensed.ghosts);
    for (int shard = 0; shard < sharers.size(); ++shard) {
      for (const Link link : links.row(shard))
        entries.push_back({link.row, {shard, link.remote_row}});
    }
  });

  const SweptGraph graph = condensed.graph;
  const DeviceArray<Flag> is_suspect = filled<Flag>(label, graph.rows(), 1);
  const auto pull = KOKKOS_LAMBDA(Index row) {
    if (is_suspect(row) == 0) return;
    for (const Index next : graph.successors.row(row)) {
      if (is_suspect(next) != 0) return;
    }
    is_suspect(row) = 0;
  };
  for (bool goes_on = true; goes_on;) {
    condensed.levels.for_each_row(label, Levels::Direction::backward, pull);
    crew.lead([&] { goes_on = cross(sharers, entries, Mirrored<Flag>(is_suspect)); });
    goes_on = crew.from_leader(goes_on ? 1 : 0) != 0;
  }

  return tabulate<Word>(
      label, divide_up(graph.rows(), word_bits), KOKKOS_LAMBDA(Index block) {
        const Index first = block * word_bits;
        Word acyclic = 0;
        for (Index bit = 0; bit < word_bits && first + bit < graph.rows(); ++bit) {
          acyclic |= is_suspect(first + bit) == 0 ? bit_of(bit) : 0;
        }
        return acyclic;
      });
}

HubSet find_acyclic_hubs(const Communicator& sharers, const Hubs& hubs,
                         const DeviceArray<Word>& acyclic_rows) {
  HubSet acyclic = 0;
  for (Index bit = 0; bit < hubs.rows.size(); ++bit) {
    const auto [shard, row] = hubs.rows[bit];
    if (shard == sharers.rank() && (read_item(acyclic_rows, row / word_bits) & bit_of(row)) != 0) {
      acyclic |= bit_of(bit);
    }
  }
  const Crew& crew = Crew::at_work();
  crew.lead([&] { or_over(sharers, {&acyclic, 1}); });
  return crew.from_leader(acyclic);
}

}  // namespace sluice
