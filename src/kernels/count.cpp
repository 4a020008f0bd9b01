#include "kernels/count.hpp"

#include <algorithm>

#include "kernels/bit_counter.hpp"

namespace sluice {
namespace {

/// Cuts each tile's items into enough parts to keep all threads busy. Counts are integers, so the
/// parts may be added in any order.
struct Parts {
  Parts(const Frontier& frontier, Range all, std::uint64_t least_length)
      : begin(all.begin), end(all.end) {
    const std::uint64_t wanted = divide_up(Device().concurrency(), frontier.tiles);
    length = std::max(least_length, divide_up(all.size(), wanted == 1 ? 1 : 4 * wanted));
    per_tile = divide_up(all.size(), length);
  }

  KOKKOS_FUNCTION std::size_t tile(std::size_t task) const { return task / per_tile; }
  KOKKOS_FUNCTION Index first(std::size_t task) const {
    return static_cast<Index>(begin + task % per_tile * length);
  }
  KOKKOS_FUNCTION Index last(std::size_t task) const {
    return static_cast<Index>(first(task) + length < end ? first(task) + length : end);
  }

  std::uint64_t begin, end, length, per_tile;
};

constexpr std::uint64_t least_rows = 4096;  // reading a counter out costs about as much as these

KOKKOS_FUNCTION void add_counts(const BitCounter& counter, std::uint64_t* counts) {
  counter.read([&](int lane, std::uint64_t count) { Kokkos::atomic_add(counts + lane, count); });
}

struct CountVertices {
  KOKKOS_FUNCTION void operator()(std::size_t task, std::uint64_t& active_rows) const {
    const std::size_t tile = parts.tile(task);
    BitCounter counter;
    for (Index word = parts.first(task), last = parts.last(task); word < last; ++word) {
      for_each_bit(frontier.masks_of(tile, word * word_bits).active, [&](int bit) {
        const Index row = word * word_bits + bit;
        counter.add(frontier.at(tile, row), vertex_count(row));
        ++active_rows;
      });
    }
    add_counts(counter, &counts(tile * tile_lanes));
  }
  Frontier frontier;
  Parts parts;
  DeviceArray<Index> vertex_count;
  DeviceArray<std::uint64_t> counts;
};

struct CountWatched {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t tile = parts.tile(task);
    BitCounter counter;
    for (Index i = parts.first(task), last = parts.last(task); i < last; ++i) {
      if (frontier.is_active(tile, rows(i))) counter.add(frontier.at(tile, rows(i)));
    }
    add_counts(counter, &counts(tile * tile_lanes));
  }
  Frontier frontier;
  Parts parts;
  DeviceArray<Index> rows;
  DeviceArray<std::uint64_t> counts;
};

/// A task has one word of a tile, and so its 64 cursors to itself.
struct ListWatched {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t tile = task / tile_words;
    std::uint64_t* const next = &cursors(task * word_bits);
    for (Index i = begin; i < end; ++i) {
      if (!frontier.is_active(tile, rows(i))) continue;
      for_each_bit(frontier.at(tile, rows(i)).words[task % tile_words],
                   [&](int bit) { entries(next[bit]++) = i; });
    }
  }
  Frontier frontier;
  DeviceArray<Index> rows;
  Index begin, end;
  DeviceArray<std::uint64_t> cursors;
  DeviceArray<Index> entries;
};

}  // namespace

std::uint64_t count_vertices(const Frontier& frontier, const DeviceArray<Index>& vertex_count,
                             const DeviceArray<std::uint64_t>& counts) {
  const Parts parts(frontier, {0, vertex_count.size() / word_bits}, least_rows / word_bits);
  Kokkos::deep_copy(counts, 0);
  std::uint64_t active_rows = 0;
  Kokkos::parallel_reduce("sluice::count::vertices", tasks(frontier.tiles * parts.per_tile),
                          CountVertices{frontier, parts, vertex_count, counts}, active_rows);
  return active_rows;
}

void count_watched(const Frontier& frontier, const DeviceArray<Index>& rows, Range stretch,
                   const DeviceArray<std::uint64_t>& counts) {
  const Parts parts(frontier, stretch, least_rows);
  Kokkos::deep_copy(counts, 0);
  Kokkos::parallel_for("sluice::count::watched", tasks(frontier.tiles * parts.per_tile),
                       CountWatched{frontier, parts, rows, counts});
}

void list_watched(const Frontier& frontier, const DeviceArray<Index>& rows, Range stretch,
                  const DeviceArray<std::uint64_t>& cursors, const DeviceArray<Index>& entries) {
  Kokkos::parallel_for("sluice::count::list", tasks(frontier.tiles * tile_words),
                       ListWatched{frontier, rows, static_cast<Index>(stretch.begin),
                                   static_cast<Index>(stretch.end), cursors, entries});
}

}  // namespace sluice
