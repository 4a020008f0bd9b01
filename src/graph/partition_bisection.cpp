// Recursive bisection with METIS. A stretch of the order is halved for as long as a shard might end
// inside it, and the half with more links to earlier stretches goes first. A shard is then a few
// whole stretches that belong together, whatever the number of shards.
#include "graph/partition_bisection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <new>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <metis.h>

#include "graph/csr.hpp"

namespace sluice::partition {
namespace {

/// A stretch of so few nodes is not worth a call to METIS.
constexpr std::size_t fewest_nodes = 16;
/// METIS keeps the best of so many bisections.
constexpr idx_t attempts = 2;
/// METIS may add weights in 32 bits, so they are scaled to about this sum.
constexpr std::uint64_t most_weight = 1 << 28;

/// METIS takes over SIGTERM for its own errors, and puts the handler back without its flags.
class TerminationDeferred {
 public:
  TerminationDeferred() {
    sigset_t termination;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, &mask_);
    sigaction(SIGTERM, nullptr, &action_);
  }
  ~TerminationDeferred() {
    sigaction(SIGTERM, &action_, nullptr);
    pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
  }
  TerminationDeferred(const TerminationDeferred&) = delete;
  TerminationDeferred& operator=(const TerminationDeferred&) = delete;

 private:
  sigset_t mask_{};
  struct sigaction action_ {};
};

struct MetisGraph {
  std::vector<idx_t> sizes, starts{0}, neighbours, weights;

  /// Each node's side, 0 or 1, with about `share` of the size on side 0.
  std::vector<idx_t> bisect(real_t share) {
    auto nodes = static_cast<idx_t>(sizes.size());
    idx_t constraints = 1, halves = 2, cut = 0;
    std::array<real_t, 2> shares{share, 1 - share};
    std::vector<idx_t> sides(sizes.size());
    std::array<idx_t, METIS_NOPTIONS> options{};
    METIS_SetDefaultOptions(options.data());
    options[METIS_OPTION_NCUTS] = attempts;
    const TerminationDeferred deferred;
    const int status = METIS_PartGraphRecursive(
        &nodes, &constraints, starts.data(), neighbours.data(), sizes.data(), nullptr,
        weights.data(), &halves, shares.data(), nullptr, options.data(), &cut, sides.data());
    if (status == METIS_ERROR_MEMORY) throw std::bad_alloc();
    if (status != METIS_OK) throw std::runtime_error("METIS could not bisect the graph");
    return sides;
  }
};

class Bisection {
 public:
  Bisection(std::span<const std::uint64_t> sizes, std::span<const Link> links, int parts)
      : sizes_(sizes),
        total_(std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0})),
        parts_(parts),
        order_(sizes.size()),
        places_(sizes.size()) {
    std::uint64_t weight = 0;
    for (const Link& link : links) weight += link.weight;
    arcs_ = make_csr<Arc>(sizes.size(), [&](auto emit) {
      for (const Link& link : links) {
        const idx_t scaled = scale(link.weight, weight);
        emit(link.from, Arc{static_cast<Index>(link.to), scaled});
        emit(link.to, Arc{static_cast<Index>(link.from), scaled});
      }
    });
    std::iota(order_.begin(), order_.end(), 0);
    std::iota(places_.begin(), places_.end(), 0);
  }

  std::vector<std::uint64_t> first_slots() && {
    std::vector<Stretch> waiting{{{0, order_.size()}, {0, total_}}};
    while (!waiting.empty()) {
      const Stretch stretch = waiting.back();
      waiting.pop_back();
      if (stretch.places.size() <= fewest_nodes || !may_end_a_shard(stretch.slots)) continue;
      const Stretch front = halve(stretch);
      if (front.places.size() == 0 || front.places.size() == stretch.places.size()) continue;
      waiting.push_back(
          {{front.places.end, stretch.places.end}, {front.slots.end, stretch.slots.end}});
      waiting.push_back(front);
    }
    std::vector<std::uint64_t> slots(order_.size());
    std::uint64_t next = 0;
    for (const Index node : order_) slots[node] = std::exchange(next, next + sizes_[node]);
    return slots;
  }

 private:
  struct Arc {
    Index to;
    idx_t weight;
  };
  struct Stretch {
    Range places, slots;
  };

  static idx_t scale(std::uint64_t value, std::uint64_t sum) {
    return static_cast<idx_t>(divide_up(value, divide_up(sum, most_weight)));
  }

  /// A number of slots, in units of one of `shards`.
  double in_shards(std::uint64_t slot, int shards) const {
    return static_cast<double>(slot) * shards / static_cast<double>(total_);
  }

  bool may_end_a_shard(Range slots) const {
    for (int shards = parts_; shards > 1; --shards) {
      if (std::floor(in_shards(slots.begin, shards)) + 1 < in_shards(slots.end, shards))
        return true;
    }
    return false;
  }

  /// A half, or else the nearest share that holds whole parts.
  real_t share_of_front(Range slots) const {
    const double whole = std::round(in_shards(slots.size(), parts_));
    return whole < 2 ? 0.5F : static_cast<real_t>(std::floor(whole / 2) / whole);
  }

  /// Reorders the stretch, and returns its first half.
  Stretch halve(const Stretch& stretch) {
    const Range places = stretch.places;
    const std::span nodes = std::span(order_).subspan(places.begin, places.size());
    MetisGraph graph;
    std::vector<std::int64_t> pulls;  // towards the front
    for (const Index node : nodes) {
      std::int64_t& pull = pulls.emplace_back();
      for (const Arc arc : arcs_.row(node)) {
        const Index place = places_[arc.to];
        if (places.contains(place)) {
          graph.neighbours.push_back(static_cast<idx_t>(place - places.begin));
          graph.weights.push_back(arc.weight);
        } else {
          pull += place < places.begin ? arc.weight : -arc.weight;
        }
      }
      graph.starts.push_back(static_cast<idx_t>(graph.neighbours.size()));
      graph.sizes.push_back(scale(sizes_[node], total_));
    }
    if (graph.neighbours.empty()) return stretch;

    const std::vector<idx_t> sides = graph.bisect(share_of_front(stretch.slots));
    std::array<std::int64_t, 2> side_pulls{};
    for (std::size_t i = 0; i < nodes.size(); ++i) side_pulls[sides[i]] += pulls[i];
    const idx_t front = side_pulls[0] >= side_pulls[1] ? 0 : 1;
    const auto middle = std::stable_partition(nodes.begin(), nodes.end(), [&](Index node) {
      return sides[places_[node] - places.begin] == front;
    });
    for (std::uint64_t place = places.begin; place < places.end; ++place) {
      places_[order_[place]] = static_cast<Index>(place);
    }
    std::uint64_t end = stretch.slots.begin;
    for (auto node = nodes.begin(); node != middle; ++node) end += sizes_[*node];
    return {{places.begin, places.begin + (middle - nodes.begin())}, {stretch.slots.begin, end}};
  }

  std::span<const std::uint64_t> sizes_;
  std::uint64_t total_;
  int parts_;
  Csr<Arc> arcs_;
  std::vector<Index> order_, places_;  // each other's inverse
};

}  // namespace

std::vector<std::uint64_t> order_by_bisection(std::span<const std::uint64_t> sizes,
                                              std::span<const Link> links, int parts) {
  return Bisection(sizes, links, parts).first_slots();
}

}  // namespace sluice::partition
