// The graphs that the partitioner works on: the input, then ever smaller ones made of its clusters.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "model/graph_data.hpp"
#include "parallel/routing.hpp"

namespace sluice::partition {

/// Stands for `weight` edges between two nodes, in either direction.
struct Link {
  std::uint64_t from = 0, to = 0, weight = 0;
};

/// The same well-mixed bits for a link whichever way it points.
inline std::uint64_t scramble(const Link& link) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint64_t bits = std::min(link.from, link.to);
  for (const std::uint64_t more : {std::max(link.from, link.to), link.weight, std::uint64_t{1}}) {
    bits = (bits * golden_ratio + more) * golden_ratio;
    bits ^= bits >> 32;
  }
  return bits;
}

/// One rank's stretch of the nodes, and the links from them. The member functions are collective.
struct Level {
  Communicator ranks;
  Blocks nodes;
  std::vector<std::uint64_t> sizes;  ///< how many vertices each own node stands for
  std::span<const Edge> edges;       ///< the first level's links, which need no copy
  std::deque<Link> links;            ///< those of any other level

  Range own() const { return nodes.of(ranks.rank()); }

  /// Calls `visit(piece)` on all own links but loops, equally often on every rank.
  template <class Visit>
  void for_links(Visit visit) const {
    std::vector<Link> piece;
    in_pieces(ranks, edges.size() + links.size(), [&](Range range) {
      piece.clear();
      for (std::uint64_t i = range.begin; i < range.end; ++i) {
        const Link link = edges.empty() ? links[i] : Link{edges[i].from, edges[i].to, 1};
        if (link.from != link.to) piece.push_back(link);
      }
      visit(std::span<const Link>(piece));
    });
  }

  /// Replaces each node in `asked` with its value. Every rank gives the values of its own nodes.
  void look_up(std::span<std::uint64_t> asked, std::span<const std::uint64_t> values) const {
    const std::uint64_t first = own().begin;
    in_pieces(ranks, asked.size(), [&](Range range) {
      const std::span piece = asked.subspan(range.begin, range.size());
      const auto found = ask<std::uint64_t>(
          ranks, piece, [&](std::uint64_t node) { return nodes.owner(node); },
          [&](std::uint64_t node) { return values[node - first]; });
      std::copy(found.begin(), found.end(), piece.begin());
    });
  }

  /// The value at the far end of each link.
  std::vector<std::uint64_t> far_values(std::span<const Link> piece,
                                        std::span<const std::uint64_t> values) const {
    std::vector<std::uint64_t> ends(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i) ends[i] = piece[i].to;
    look_up(ends, values);
    return ends;
  }

  /// Moves each item to the rank that has the node `item.*node`.
  template <class Item>
  std::vector<Item> send(std::vector<Item> items, std::uint64_t Item::*node) const {
    return route(ranks, std::move(items), [&](const Item& item) { return nodes.owner(item.*node); })
        .items;
  }
};

}  // namespace sluice::partition
