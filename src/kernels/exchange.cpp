#include "kernels/exchange.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"
#include "parallel/device_memory.hpp"

namespace sluice {
namespace {

enum class Rows { dirty_ghosts, active };

/// An item takes 64 links of one tile, so it claims room in the buffer once for them all.
template <Rows which>
struct Pack {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    const std::size_t tile = item / words % frontier.tiles;
    const std::size_t shard = item / words / frontier.tiles;
    const std::size_t step_begin = links.starts(shard) + step * links_per_step;
    const std::size_t first = step_begin + item % words * word_bits;

    Word chosen = 0;
    Index count = 0;
    for (std::size_t link = first; link < first + word_bits && link < step_begin + links_per_step &&
                                   link < links.starts(shard + 1);
         ++link) {
      if (!take(tile, links.items(link).row)) continue;
      chosen |= bit_of(link - first);
      ++count;
    }
    if (count == 0) return;
    std::size_t at = shard * stretch + Kokkos::atomic_fetch_add(&packed(shard), count);
    for (; chosen != 0; chosen &= chosen - 1) {
      const Link link = links.items(first + lowest_bit(chosen));
      outgoing(at++) = {static_cast<Index>(tile), link.remote_row, frontier.at(tile, link.row)};
    }
  }

  KOKKOS_FUNCTION bool take(std::size_t tile, Index row) const {
    if (which == Rows::active) return frontier.is_active(tile, row);
    Word& dirty = frontier.masks_of(tile, row).dirty;
    if ((shared_load(dirty) & bit_of(row)) == 0) return false;
    Kokkos::atomic_fetch_and(&dirty, ~bit_of(row));
    return true;
  }

  Frontier frontier;
  Exchange::DeviceLinks links;
  DeviceArray<Arrival> outgoing;
  DeviceArray<Index> packed;
  std::size_t step, links_per_step, words, stretch;
};

template <Rows which>
void pack(const Frontier& frontier, const Exchange::DeviceLinks& links, std::size_t step,
          std::size_t links_per_step, const DeviceArray<Arrival>& outgoing,
          const DeviceArray<Index>& packed) {
  const std::size_t words = divide_up(links_per_step, word_bits);
  Kokkos::deep_copy(packed, 0);
  Kokkos::parallel_for("sluice::exchange::pack", each_of(packed.size() * frontier.tiles * words),
                       Pack<which>{frontier, links, outgoing, packed, step, links_per_step, words,
                                   outgoing.size() / packed.size()});
}

/// Of the arrivals at a row that was not active, exactly one stores its bits there.
struct Activate {
  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    const auto& [tile, row, lanes] = arrivals(i);
    if (frontier.is_covered(tile, row)) return;
    RowMasks& mask = frontier.masks_of(tile, row);
    if ((Kokkos::atomic_fetch_or(&mask.active, bit_of(row)) & bit_of(row)) != 0) return;
    frontier.at(tile, row) = lanes;
    if (makes_dirty) Kokkos::atomic_fetch_or(&mask.dirty, bit_of(row));
  }
  Frontier frontier;
  DeviceArray<Arrival> arrivals;
  bool makes_dirty;
};

struct MergeIntoActive {
  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    const auto& [tile, row, lanes] = arrivals(i);
    if (frontier.is_active(tile, row) && absorb_atomically(frontier.at(tile, row), lanes)) {
      Kokkos::atomic_fetch_or(&frontier.masks_of(tile, row).dirty, bit_of(row));
    }
  }
  Frontier frontier;
  DeviceArray<Arrival> arrivals;
};

void merge(const Frontier& frontier, const DeviceArray<Arrival>& arrivals, std::size_t count) {
  if (count == 0) return;
  Kokkos::parallel_for("sluice::exchange::activate", each_of(count),
                       Activate{frontier, arrivals, true});
  Kokkos::parallel_for("sluice::exchange::merge", each_of(count),
                       MergeIntoActive{frontier, arrivals});
}

}  // namespace

Exchange::Exchange(Communicator sharers, Links ghosts, const Links& mirrors, const BatchPlan& plan)
    : sharers_(std::move(sharers)),
      links_per_step_(plan.links_per_step),
      ghosts_(upload_links(std::move(ghosts))),
      mirrors_(upload_links(reverse_links(sharers_, mirrors))),
      outgoing_("sluice::exchange::outgoing", sharers_.size() > 1 ? plan.records : 0),
      incoming_("sluice::exchange::incoming", plan.records),
      packed_("sluice::exchange::packed", sharers_.size()) {}

Exchange::DeviceLinks Exchange::upload_links(Links links) const {
  std::size_t longest = 0;
  for (Index shard = 0; shard < links.rows(); ++shard) {
    longest = std::max(longest, links.row(shard).size());
  }
  return {upload("sluice::exchange::link_starts", std::move(links.starts)),
          upload("sluice::exchange::links", std::move(links.items)),
          divide_up(max_over(sharers_, longest), links_per_step_)};
}

void Exchange::add_seed(const Frontier& frontier, const Arrival& seed) {
  incoming_.host(waiting_seeds_++) = seed;
  if (waiting_seeds_ == incoming_.host.size()) flush_seeds(frontier);
}

void Exchange::flush_seeds(const Frontier& frontier) {
  const std::size_t count = std::exchange(waiting_seeds_, 0);
  incoming_.to_device(count);
  merge(frontier, incoming_.device, count);
}

std::size_t Exchange::swap_packed() {
  const bool direct = mpi_takes_device_memory();
  const std::size_t stretch = outgoing_.device.size() / sharers_.size();
  std::vector<std::span<const Arrival>> messages;
  for (const Index count : packed_.to_host(0, sharers_.size())) {
    const std::size_t begin = messages.size() * stretch;
    messages.emplace_back(direct ? std::span(outgoing_.device.data() + begin, count)
                                 : outgoing_.to_host(begin, count));
    bytes_sent_ += messages.back().size_bytes();
  }
  const auto room = [&](std::size_t) {
    return direct ? incoming_.device.data() : incoming_.host.data();
  };
  const std::size_t arrived = all_to_all_into(sharers_, messages, room).back();
  if (!direct) incoming_.to_device(arrived);
  return arrived;
}

bool Exchange::pass_ghosts(const Frontier& frontier) {
  std::uint64_t changed = 0;
  for (std::size_t step = 0; step < ghosts_.steps; ++step) {
    pack<Rows::dirty_ghosts>(frontier, ghosts_, step, links_per_step_, outgoing_.device,
                             packed_.device);
    const std::size_t arrived = swap_packed();
    merge(frontier, incoming_.device, arrived);
    changed += arrived;
  }
  return max_over(sharers_, changed) > 0;
}

void Exchange::fill_mirrors(const Frontier& frontier) {
  for (std::size_t step = 0; step < mirrors_.steps; ++step) {
    pack<Rows::active>(frontier, mirrors_, step, links_per_step_, outgoing_.device, packed_.device);
    Kokkos::parallel_for("sluice::exchange::mirror", each_of(swap_packed()),
                         Activate{frontier, incoming_.device, false});
  }
}

}  // namespace sluice
