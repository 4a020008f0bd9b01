// How an error on one rank reaches the others.
//
// Every collective first asks all ranks whether any has failed. A rank that throws unwinds to
// Communicator::together(), which answers that same question with its error. So wherever the others
// are, their next collective (or the end of their together()) throws that error too.
//
// The question has one shape on each communicator, since a rank that failed cannot know what the
// others are doing. It is an allreduce of three words, or after expect_exchanges() an all-to-all.
//
// The rules that make this work: collectives on a communicator run inside its together(). The
// together() of a part of the ranks holds no collective on the whole, and comes straight after one,
// so that no rank has failed and left for the whole's together() while its part waits for it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "sluice/communicator.hpp"

namespace sluice {

/// Numbers that travel with that question, so that they need no collective of their own.
using Tidings = std::array<std::uint64_t, 2>;

/// Collective. Returns if no rank has failed, with the largest of each number on any rank.
Tidings throw_if_any_failed(const Communicator& ranks, Tidings own = {});

/// The same, but also gives `counts[r]` to rank r, and replaces it by what that rank gave to this.
Tidings throw_if_any_failed(const Communicator& ranks, Tidings own,
                            std::span<std::uint64_t> counts);

/// From now on the counts travel with the question, and not in a second collective. Every question
/// then takes time in proportion to the ranks. All must call this before their first together().
void expect_exchanges(const Communicator& ranks);

/// Throws if an MPI call did not succeed.
void check_mpi(int status, const char* call);

/// Communicator::together() for work that returns a value.
template <class Work>
auto together(const Communicator& ranks, Work&& work) {
  std::optional<std::invoke_result_t<Work>> value;
  ranks.together([&] { value.emplace(work()); });
  return std::move(*value);
}

}  // namespace sluice
