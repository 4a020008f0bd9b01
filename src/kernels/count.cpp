#include "kernels/count.hpp"

#include <algorithm>

#include "kernels/bit_counter.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t least_rows = 4096;  // reading a counter out costs about as much as these

/// Cuts each tile's items into enough stretches to keep all threads busy, and each stretch into the
/// parts of its rows. Counts are integers, so the stretches may be added in any order.
template <int words>
class Tasks {
 public:
  Tasks(std::uint64_t tiles, std::uint64_t workers, Range all, std::uint64_t least_length)
      : begin_(all.begin), end_(all.end) {
    const std::uint64_t wanted = divide_up(workers, tiles * parts);
    length_ = std::max(least_length, divide_up(all.size(), wanted == 1 ? 1 : 4 * wanted));
    per_tile_ = divide_up(all.size(), length_);
    count_ = tiles * per_tile_ * parts;
  }

  std::size_t count() const { return count_; }
  KOKKOS_FUNCTION std::size_t tile(std::size_t task) const { return task / parts / per_tile_; }
  KOKKOS_FUNCTION int part(std::size_t task) const { return static_cast<int>(task % parts); }
  KOKKOS_FUNCTION Index first(std::size_t task) const {
    return static_cast<Index>(begin_ + task / parts % per_tile_ * length_);
  }
  KOKKOS_FUNCTION Index last(std::size_t task) const {
    return static_cast<Index>(first(task) + length_ < end_ ? first(task) + length_ : end_);
  }

  KOKKOS_FUNCTION void add_up(std::size_t task, const BitCounter<words>& counter,
                              const DeviceArray<std::uint64_t>& counts) const {
    const std::size_t first_lane = tile(task) * tile_lanes + part(task) * words * word_bits;
    counter.read([&](int lane, std::uint64_t count) {
      Kokkos::atomic_add(&counts(first_lane + lane), count);
    });
  }

 private:
  static constexpr std::size_t parts = tile_words / words;
  std::uint64_t begin_, end_, length_, per_tile_, count_;
};

template <int words>
struct CountVertices {
  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::size_t task,
                                                        std::uint64_t& active_rows) const {
    const std::size_t tile = tasks.tile(task);
    const int part = tasks.part(task);
    BitCounter<words> counter;
    for (Index word = tasks.first(task), last = tasks.last(task); word < last; ++word) {
      for_each_bit(frontier.masks_of(tile, word * word_bits).active, [&](int bit) {
        const Index row = word * word_bits + bit;
        if (part == 0) ++active_rows;
        if (vertex_count(row) == 0) return;
        counter.add(frontier.at(tile, row).template part<words>(part), vertex_count(row));
      });
    }
    tasks.add_up(task, counter, counts);
  }
  Frontier frontier;
  Tasks<words> tasks;
  DeviceArray<Index> vertex_count;
  DeviceArray<std::uint64_t> counts;
};

template <int words>
struct CountWatched {
  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t tile = tasks.tile(task);
    BitCounter<words> counter;
    for (Index i = tasks.first(task), last = tasks.last(task); i < last; ++i) {
      const Lanes* const lanes = frontier.reaching(tile, rows(i));
      if (lanes != nullptr) counter.add(lanes->part<words>(tasks.part(task)));
    }
    tasks.add_up(task, counter, counts);
  }
  Frontier frontier;
  Tasks<words> tasks;
  DeviceArray<Index> rows;
  DeviceArray<std::uint64_t> counts;
};

/// A task has `width` lanes of one word, and so their cursors to itself.
struct ListWatched {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t tile = task * width / tile_lanes;
    const std::size_t word = task * width / word_bits;
    const Word own = ~Word{0} >> (word_bits - width) << task * width % word_bits;
    for (Index i = begin; i < end; ++i) {
      const Lanes* const lanes = frontier.reaching(tile, rows(i));
      if (lanes == nullptr) continue;
      for_each_bit(lanes->words[word % tile_words] & own,
                   [&](int bit) { entries(cursors(word * word_bits + bit)++) = i; });
    }
  }
  Frontier frontier;
  DeviceArray<Index> rows;
  Index begin, end;
  std::size_t width;
  DeviceArray<std::uint64_t> cursors;
  DeviceArray<Index> entries;
};

}  // namespace

std::uint64_t count_vertices(const Frontier& frontier, const BatchPlan& plan,
                             const DeviceArray<Index>& vertex_count,
                             const DeviceArray<std::uint64_t>& counts) {
  Kokkos::deep_copy(counts, 0);
  std::uint64_t active_rows = 0;
  with_shape(plan.shape, [&](auto shape) {
    constexpr int words = decltype(shape)::value;
    const Tasks<words> cut(frontier.tiles, plan.workers, {0, vertex_count.size() / word_bits},
                           least_rows / word_bits);
    Kokkos::parallel_reduce("sluice::count::vertices", tasks(cut.count()),
                            CountVertices<words>{frontier, cut, vertex_count, counts}, active_rows);
  });
  return active_rows;
}

void count_watched(const Frontier& frontier, const BatchPlan& plan, const DeviceArray<Index>& rows,
                   Range stretch, const DeviceArray<std::uint64_t>& counts) {
  Kokkos::deep_copy(counts, 0);
  with_shape(plan.shape, [&](auto shape) {
    constexpr int words = decltype(shape)::value;
    const Tasks<words> cut(frontier.tiles, plan.workers, stretch, least_rows);
    Kokkos::parallel_for("sluice::count::watched", tasks(cut.count()),
                         CountWatched<words>{frontier, cut, rows, counts});
  });
}

void list_watched(const Frontier& frontier, const BatchPlan& plan, const DeviceArray<Index>& rows,
                  Range stretch, const DeviceArray<std::uint64_t>& cursors,
                  const DeviceArray<Index>& entries) {
  const std::size_t width = plan.shape == Shape::lockstep ? word_bits : 1;
  Kokkos::parallel_for("sluice::count::list", tasks(frontier.tiles * tile_lanes / width),
                       ListWatched{frontier, rows, static_cast<Index>(stretch.begin),
                                   static_cast<Index>(stretch.end), width, cursors, entries});
}

}  // namespace sluice
