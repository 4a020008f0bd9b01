// One step of Boruvka's algorithm, with a limit on size. Every node picks the neighbour to which it
// is most tightly linked. Both ends rate a link alike, so these choices form trees whose roots are
// two nodes that picked each other. Clusters grow from the roots, one generation in each round.
//
// No choice depends on the order in which messages arrive, so none depends on the ranks.
#include "graph/partition_clusters.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sluice::partition {
namespace {

/// Few trees are deeper; the nodes that are left wait for the next level.
constexpr int generations = 6;

/// What makes a node a poor partner: its vertices, and its links to all the other nodes.
std::vector<std::uint64_t> bulk_of(const Level& level) {
  const std::uint64_t first = level.own().begin;
  std::vector<std::uint64_t> bulk = level.sizes;
  level.for_links([&](std::span<const Link> piece) {
    for (const Link& link : piece) bulk[link.from - first] += link.weight;
    for (const Link& link : level.send<Link>({piece.begin(), piece.end()}, &Link::to)) {
      bulk[link.to - first] += link.weight;
    }
  });
  return bulk;
}

std::vector<std::uint64_t> pick_favourites(const Level& level) {
  struct Offer {
    std::uint64_t node, partner;
    float rating;
  };
  const Range own = level.own();
  const std::vector<std::uint64_t> bulk = bulk_of(level);
  // A node with no links costs nothing anywhere, so it goes with the node beside it.
  std::vector<std::uint64_t> favourites(own.size());
  for (std::uint64_t i = 0; i < own.size(); ++i) {
    favourites[i] = std::min((own.begin + i) ^ 1, level.nodes.total() - 1);
  }
  std::vector<float> best(own.size());
  const auto consider = [&](const Offer& offer) {
    const std::uint64_t i = offer.node - own.begin;
    if (std::tie(offer.rating, favourites[i]) <= std::tie(best[i], offer.partner)) return;
    best[i] = offer.rating;
    favourites[i] = offer.partner;
  };
  level.for_links([&](std::span<const Link> piece) {
    const std::vector<std::uint64_t> far_bulk = level.far_values(piece, bulk);
    std::vector<Offer> offers(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Link& link = piece[i];
      // Without noise, the equal links of a chain would make one deep tree.
      const double noise = 1 + static_cast<double>(scramble(link) >> 48) * 0x1p-20;
      const auto weight = static_cast<double>(link.weight);
      const double bulks =
          static_cast<double>(bulk[link.from - own.begin]) * static_cast<double>(far_bulk[i]);
      const auto rating = static_cast<float>(noise * weight * weight / bulks);
      consider({link.from, link.to, rating});
      offers[i] = {link.to, link.from, rating};
    }
    for (const Offer& offer : level.send(std::move(offers), &Offer::node)) consider(offer);
  });
  return favourites;
}

/// Clusters while they grow. Each goes by its leader, the node that started it.
class Growth {
 public:
  Growth(const Level& level, std::uint64_t size_limit)
      : level_(level),
        size_limit_(size_limit),
        own_(level.own()),
        favourites_(pick_favourites(level)),
        leaders_(favourites_),
        offsets_(own_.size()),
        filled_(level.sizes) {
    level.look_up(leaders_, favourites_);
    // Of two nodes that picked each other, the lower leads.
    for (std::uint64_t i = 0; i < own_.size(); ++i) {
      const std::uint64_t node = own_.begin + i;
      if (leaders_[i] != node || favourites_[i] < node) leaders_[i] = no_vertex;
    }
  }

  /// Seats the nodes whose favourites have a cluster by now.
  void add_generation() {
    std::vector<Application> applications = level_.send(apply(), &Application::leader);
    std::sort(applications.begin(), applications.end(), [](const auto& a, const auto& b) {
      return std::tie(a.leader, a.size, a.node) < std::tie(b.leader, b.size, b.node);
    });
    std::vector<Seat> seats;
    seats.reserve(applications.size());
    std::vector<Tally> tallies;
    std::uint64_t wanted = no_vertex;
    for (const Application& next : applications) {
      if (std::exchange(wanted, next.leader) != next.leader) {
        tallies.push_back({wanted, filled_[wanted - own_.begin]});
      }
      // Those who find a cluster full start one together, so a hub's leaves shrink too.
      if (tallies.back().filled + next.size > size_limit_) tallies.push_back({next.node, 0});
      seats.push_back({next.node, tallies.back().leader, tallies.back().filled});
      tallies.back().filled += next.size;
    }
    release(applications);
    for (const Seat& seat : level_.send(std::move(seats), &Seat::node)) {
      leaders_[seat.node - own_.begin] = seat.leader;
      offsets_[seat.node - own_.begin] = seat.offset;
    }
    for (const Tally& tally : level_.send(std::move(tallies), &Tally::leader)) {
      filled_[tally.leader - own_.begin] = tally.filled;
    }
  }

  Membership finish() && {
    std::vector<std::uint64_t> numbers = std::move(filled_);
    std::uint64_t count = 0;
    for (std::uint64_t i = 0; i < own_.size(); ++i) {
      if (leaders_[i] == no_vertex) leaders_[i] = own_.begin + i;
      numbers[i] = count;
      if (leaders_[i] == own_.begin + i) ++count;
    }
    const std::uint64_t first = Blocks::of_sizes(level_.ranks, count).of(level_.ranks.rank()).begin;
    for (std::uint64_t& number : numbers) number += first;
    level_.look_up(leaders_, numbers);
    return {std::move(leaders_), std::move(offsets_)};
  }

 private:
  struct Application {
    std::uint64_t leader, size, node;
  };
  struct Seat {
    std::uint64_t node, leader, offset;
  };
  struct Tally {
    std::uint64_t leader, filled;
  };

  std::vector<Application> apply() const {
    std::vector<std::uint64_t> wanted;
    for (std::uint64_t i = 0; i < own_.size(); ++i) {
      if (leaders_[i] == no_vertex) wanted.push_back(favourites_[i]);
    }
    level_.look_up(wanted, leaders_);
    std::vector<Application> applications;
    applications.reserve(wanted.size() - std::count(wanted.begin(), wanted.end(), no_vertex));
    for (std::uint64_t i = 0, next = 0; i < own_.size(); ++i) {
      if (leaders_[i] != no_vertex) continue;
      const std::uint64_t leader = wanted[next++];
      if (leader != no_vertex) applications.push_back({leader, level_.sizes[i], own_.begin + i});
    }
    return applications;
  }

  const Level& level_;
  std::uint64_t size_limit_;
  Range own_;
  std::vector<std::uint64_t> favourites_;
  std::vector<std::uint64_t> leaders_;  // no_vertex for a node that has no cluster yet
  std::vector<std::uint64_t> offsets_;
  std::vector<std::uint64_t> filled_;  // for a leader, the vertices in its cluster
};

}  // namespace

Membership find_clusters(const Level& level, std::uint64_t size_limit) {
  Growth growth(level, size_limit);
  for (int round = 0; round < generations; ++round) growth.add_generation();
  return std::move(growth).finish();
}

}  // namespace sluice::partition
