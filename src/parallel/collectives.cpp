#include "parallel/collectives.hpp"

#include <algorithm>

namespace sluice {
namespace {

constexpr int swap_tag = 1;

/// Calls `act(data, count)` on pieces that one MPI call can take.
template <class Item, class Act>
void in_messages(std::span<Item> items, Act act) {
  const std::size_t step = std::max<std::size_t>(1, max_message_bytes / sizeof(Item));
  for (std::size_t done = 0; done < items.size(); done += step) {
    act(items.data() + done, static_cast<int>(std::min(step, items.size() - done)));
  }
}

template <class Number>
void all_reduce(const Communicator& ranks, std::span<Number> values, MPI_Datatype type, MPI_Op op) {
  if (ranks.size() == 1) return;
  throw_if_any_failed(ranks);
  in_messages(values, [&](Number* data, int count) {
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, data, count, type, op, ranks.native()), "MPI_Allreduce");
  });
}

Communicator adopt(MPI_Comm part) {
  Communicator copy(part);
  check_mpi(MPI_Comm_free(&part), "MPI_Comm_free");
  return copy;
}

}  // namespace

Communicator split(const Communicator& ranks, int group, int place) {
  if (ranks.size() == 1) return {};
  throw_if_any_failed(ranks);
  MPI_Comm part = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split(ranks.native(), group, place, &part), "MPI_Comm_split");
  return adopt(part);
}

Communicator split_by_machine(const Communicator& ranks) {
  if (ranks.size() == 1) return {};
  throw_if_any_failed(ranks);
  MPI_Comm part = MPI_COMM_NULL;
  check_mpi(
      MPI_Comm_split_type(ranks.native(), MPI_COMM_TYPE_SHARED, ranks.rank(), MPI_INFO_NULL, &part),
      "MPI_Comm_split_type");
  return adopt(part);
}

void sum_over(const Communicator& ranks, std::span<std::uint64_t> values) {
  all_reduce(ranks, values, MPI_UINT64_T, MPI_SUM);
}

void sum_over(const Communicator& ranks, std::span<double> values) {
  all_reduce(ranks, values, MPI_DOUBLE, MPI_SUM);
}

std::uint64_t sum_over(const Communicator& ranks, std::uint64_t value) {
  sum_over(ranks, std::span(&value, 1));
  return value;
}

void max_over(const Communicator& ranks, std::span<std::uint64_t> values) {
  all_reduce(ranks, values, MPI_UINT64_T, MPI_MAX);
}

std::uint64_t max_over(const Communicator& ranks, std::uint64_t value) {
  return ranks.size() == 1 ? value : throw_if_any_failed(ranks, {value, 0})[0];
}

void or_over(const Communicator& ranks, std::span<std::uint64_t> values) {
  all_reduce(ranks, values, MPI_UINT64_T, MPI_BOR);
}

std::vector<std::uint64_t> swap_counts(const Communicator& ranks,
                                       std::vector<std::uint64_t> counts) {
  if (ranks.size() == 1) return counts;
  throw_if_any_failed(ranks);
  check_mpi(
      MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, counts.data(), 1, MPI_UINT64_T, ranks.native()),
      "MPI_Alltoall");
  return counts;
}

void swap_bytes(const Communicator& ranks, std::span<const std::span<const std::byte>> outgoing,
                std::span<const std::span<std::byte>> incoming) {
  const int self = ranks.rank();
  std::copy(outgoing[self].begin(), outgoing[self].end(), incoming[self].begin());
  if (ranks.size() == 1) return;

  throw_if_any_failed(ranks);
  std::vector<MPI_Request> requests;
  for (int peer = 0; peer < ranks.size(); ++peer) {
    if (peer == self) continue;
    in_messages(incoming[peer], [&](std::byte* data, int count) {
      check_mpi(MPI_Irecv(data, count, MPI_BYTE, peer, swap_tag, ranks.native(),
                          &requests.emplace_back()),
                "MPI_Irecv");
    });
    in_messages(outgoing[peer], [&](const std::byte* data, int count) {
      check_mpi(MPI_Isend(data, count, MPI_BYTE, peer, swap_tag, ranks.native(),
                          &requests.emplace_back()),
                "MPI_Isend");
    });
  }
  check_mpi(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE),
            "MPI_Waitall");
}

}  // namespace sluice
