#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/detail/ordered_sum.hpp"

namespace sluice::reduce {

/// One chunk's part of one sum.
struct Partial {
  std::uint64_t chunk, column;
  State state;
};

/// An allreduce of many sums whose bits do not depend on which rank has which chunk: packets of
/// partials go to rank 0, which adds them in chunk order. MPI's own reductions may regroup terms,
/// so only Sum::fast uses them.
class PacketSum {
 public:
  PacketSum(Communicator ranks, Sum method, std::size_t columns);

  /// Collective. No chunk is in two packets, and in each column every chunk comes after those of
  /// earlier calls. A packet's partials of one chunk should be next to each other.
  void add(std::span<const Partial> packet);

  /// Collective. The sums, on every rank.
  std::vector<double> finish() const;

 private:
  void fold(std::span<const Partial> partials);

  Communicator ranks_;
  Sum method_;
  std::vector<State> states_;
};

}  // namespace sluice::reduce
