#include "model/edge_buckets.hpp"

#include <algorithm>
#include <utility>

#include "threads/radix_sort.hpp"

namespace sluice {
namespace {

/// A bucket and its copy then fit a core's second-level cache.
constexpr std::uint64_t edges_per_bucket = 8192;
/// Dealing writes to every bucket at once, so their last cache lines must fit there too.
constexpr std::uint64_t most_buckets = 4096;

/// Moves the distinct edges to the front, in order, and gives their number.
std::size_t sort_bucket(std::span<Edge> edges) {
  radix_sort(edges, [](const Edge& edge) { return edge.from; });
  break_ties(
      edges, [](const Edge& a, const Edge& b) { return a.from == b.from; },
      [](const Edge& a, const Edge& b) { return a.to != b.to ? a.to < b.to : a.label < b.label; });
  return std::unique(edges.begin(), edges.end()) - edges.begin();
}

}  // namespace

EdgeBuckets::EdgeBuckets(std::size_t pieces, std::uint64_t edges, std::uint64_t keys)
    : next_(pieces) {
  const std::uint64_t wanted = std::clamp<std::uint64_t>(edges / edges_per_bucket, 1, most_buckets);
  while (keys >> shift_ >= wanted) ++shift_;
  buckets_ = (keys >> shift_) + 1;
}

void EdgeBuckets::make_room() {
  std::uint64_t total = 0;
  for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
    starts_.push_back(total);
    for (std::vector<std::uint64_t>& counts : next_) total += std::exchange(counts[bucket], total);
  }
  starts_.push_back(total);
  edges_.resize(total);
}

Buffer<Edge> EdgeBuckets::take_sorted() {
  std::vector<std::size_t> kept(buckets_);
  for_each_task(buckets_, [&](std::size_t bucket) {
    kept[bucket] =
        sort_bucket({edges_.data() + starts_[bucket], edges_.data() + starts_[bucket + 1]});
  });

  std::size_t count = 0;
  for (std::size_t bucket = 0; bucket < buckets_; count += kept[bucket++]) {
    const Edge* const first = edges_.data() + starts_[bucket];
    if (count != starts_[bucket]) std::copy(first, first + kept[bucket], edges_.data() + count);
  }
  edges_.resize(count);
  if (count < edges_.capacity() / 4 * 3)
    edges_.shrink_to_fit();  // worth a copy only for many repeats
  return std::move(edges_);
}

Buffer<Edge> sort_distinct(std::span<const Edge> edges, Range vertices) {
  const Stretches pieces(edges.size());
  const auto items_of = [&](std::size_t piece) {
    return edges.subspan(pieces[piece].begin, pieces[piece].size());
  };
  const auto key_of = [&](const Edge& edge) { return edge.from - vertices.begin; };
  EdgeBuckets buckets(pieces.size(), edges.size(), vertices.size());
  for_each_task(pieces.size(),
                [&](std::size_t piece) { buckets.count(piece, items_of(piece), key_of); });
  buckets.make_room();
  for_each_task(pieces.size(), [&](std::size_t piece) {
    buckets.deal(piece, items_of(piece), key_of, [](const Edge& edge) { return edge; });
  });
  return buckets.take_sorted();
}

}  // namespace sluice
