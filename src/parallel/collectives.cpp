#include "parallel/collectives.hpp"

#include <algorithm>

namespace sluice {
namespace {

template <class Number>
void all_reduce(const Communicator& ranks, std::span<Number> values, MPI_Datatype type, MPI_Op op) {
  if (ranks.size() == 1) return;
  throw_if_any_failed(ranks);
  const std::size_t step = std::max<std::size_t>(1, max_message_bytes / sizeof(Number));
  for (std::size_t done = 0; done < values.size(); done += step) {
    const auto count = static_cast<int>(std::min(step, values.size() - done));
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, values.data() + done, count, type, op, ranks.native()),
              "MPI_Allreduce");
  }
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
  if (ranks.size() > 1) throw_if_any_failed(ranks, {}, counts);
  return counts;
}

}  // namespace sluice
