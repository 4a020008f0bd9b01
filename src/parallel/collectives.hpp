// The collective operations under everything else. Each works on a single process without MPI,
// takes any amount of data, and throws if another rank has failed (see agreement.hpp).
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "parallel/agreement.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// Items grouped by the rank that they come from or go to.
template <class Item>
struct Parcels {
  std::vector<Item> items;
  std::vector<std::uint64_t> starts;  ///< per rank, and one more

  std::span<const Item> of(std::size_t rank) const {
    return std::span(items).subspan(starts[rank], starts[rank + 1] - starts[rank]);
  }
  std::vector<std::span<const Item>> spans() const {
    std::vector<std::span<const Item>> all;
    for (std::size_t rank = 0; rank + 1 < starts.size(); ++rank) all.push_back(of(rank));
    return all;
  }
};

/// MPI counts in `int`, so longer messages go in pieces of this many bytes. Tests lower it.
inline std::size_t max_message_bytes = std::size_t{1} << 30;

/// The ranks that give the same `group`, in the order of their `place` and then their present one.
Communicator split(const Communicator& ranks, int group, int place = 0);
/// The ranks on this rank's machine.
Communicator split_by_machine(const Communicator& ranks);

/// Element by element over the ranks, in place.
void sum_over(const Communicator& ranks, std::span<std::uint64_t> values);
void sum_over(const Communicator& ranks, std::span<double> values);
void max_over(const Communicator& ranks, std::span<std::uint64_t> values);
void or_over(const Communicator& ranks, std::span<std::uint64_t> values);
std::uint64_t sum_over(const Communicator& ranks, std::uint64_t value);
std::uint64_t max_over(const Communicator& ranks, std::uint64_t value);

/// Gives `counts[r]` to rank r, and returns what each rank gave to this one.
std::vector<std::uint64_t> swap_counts(const Communicator& ranks,
                                       std::vector<std::uint64_t> counts);

/// Sends `outgoing[r]` to rank r and fills `incoming[r]` from it; the sizes must agree.
void swap_bytes(const Communicator& ranks, std::span<const std::span<const std::byte>> outgoing,
                std::span<const std::span<std::byte>> incoming);

/// Sends `outgoing[r]` to rank r, and receives in rank order into `room(total)`. Returns where each
/// rank's bytes start there, and their end. `tidings`, if given, become the largest on any rank.
///
/// The sizes travel with the question about errors, and only ranks that have something for each
/// other then trade messages. If `room` throws, the others learn of it at their next collective.
std::vector<std::uint64_t> exchange_bytes(const Communicator& ranks,
                                          std::span<const std::span<const std::byte>> outgoing,
                                          const std::function<void*(std::uint64_t)>& room,
                                          Tidings* tidings = nullptr);

/// exchange_bytes(), counted in Items.
template <class Item, class Room>
std::vector<std::uint64_t> all_to_all_into(const Communicator& ranks,
                                           const std::vector<std::span<const Item>>& outgoing,
                                           Room&& room, Tidings* tidings = nullptr) {
  static_assert(std::is_trivially_copyable_v<Item>);
  std::vector<std::span<const std::byte>> sent(outgoing.size());
  for (std::size_t rank = 0; rank < sent.size(); ++rank) sent[rank] = std::as_bytes(outgoing[rank]);
  const auto room_for_bytes = [&](std::uint64_t bytes) -> Item* {
    return room(bytes / sizeof(Item));
  };
  std::vector<std::uint64_t> starts = exchange_bytes(ranks, sent, room_for_bytes, tidings);
  for (std::uint64_t& start : starts) start /= sizeof(Item);
  return starts;
}

/// Sends `outgoing[r]` to rank r. The spans may overlap.
template <class Item>
Parcels<Item> all_to_all(const Communicator& ranks,
                         const std::vector<std::span<const Item>>& outgoing,
                         Tidings* tidings = nullptr) {
  Parcels<Item> incoming;
  const auto room = [&](std::uint64_t total) {
    incoming.items.resize(total);
    return incoming.items.data();
  };
  incoming.starts = all_to_all_into(ranks, outgoing, room, tidings);
  return incoming;
}

/// Every rank's items, on every rank.
template <class Item>
Parcels<Item> all_gather(const Communicator& ranks, std::span<const Item> items) {
  return all_to_all(ranks, std::vector(ranks.size(), items));
}

/// Every rank's items on rank 0, and none on the others.
template <class Item>
Parcels<Item> gather(const Communicator& ranks, std::span<const Item> items) {
  std::vector<std::span<const Item>> outgoing(ranks.size());
  outgoing[0] = items;
  return all_to_all(ranks, outgoing);
}

/// Rank 0's items, on every rank.
template <class Item>
std::vector<Item> broadcast(const Communicator& ranks, std::span<const Item> items) {
  return all_gather(ranks, ranks.is_root() ? items : std::span<const Item>()).items;
}

}  // namespace sluice
