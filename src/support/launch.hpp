// The ways in which Sluice starts a kernel on one rank. Each checks that the launch succeeded.
#pragma once

#include <algorithm>
#include <cstddef>

#include "support/checked.hpp"
#include "support/grain.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// Calls `task(0)` to `task(count - 1)`, which may differ much in cost.
template <class Task>
void launch_tasks(const char* label, std::size_t count, const Task& task) {
  if constexpr (device_is_host) {
    if (count == 1) return task(std::size_t{0});
  }
  if (count == 0) return;
  using Sharing = std::conditional_t<device_is_host, Kokkos::Dynamic, Kokkos::Static>;
  Kokkos::RangePolicy<Device, Kokkos::IndexType<std::size_t>, Kokkos::Schedule<Sharing>> policy(
      0, count);
  Kokkos::parallel_for(label, policy.set_chunk_size(1), task);
  check_launch(label);
}

/// One thread of a team, whose threads run at once and can wait for each other.
class Teammate {
 public:
  using Policy = Kokkos::TeamPolicy<Device>;

  KOKKOS_FUNCTION explicit Teammate(const Policy::member_type& member) : member_(member) {}

  KOKKOS_FUNCTION Index team() const { return member_.league_rank(); }
  KOKKOS_FUNCTION Index rank() const { return member_.team_rank(); }
  KOKKOS_FUNCTION Index size() const { return member_.team_size(); }
  /// Returns when the whole team has called it. Each thread then sees what the others wrote.
  KOKKOS_FUNCTION void wait() const { member_.team_barrier(); }

 private:
  const Policy::member_type& member_;
};

template <class Body>
struct AsTeammate {
  KOKKOS_FUNCTION void operator()(const Teammate::Policy::member_type& member) const {
    body(Teammate(member));
  }
  Body body;
};

/// Calls `body(teammate)` on each thread of `teams` teams. They are smaller than `size` if the
/// kernel's registers or the host's threads allow no more.
template <class Body>
void launch_teams(const char* label, std::size_t teams, std::size_t size, const Body& body) {
  if (teams == 0) return;
  const AsTeammate<Body> kernel{body};
  const int most = Teammate::Policy(1, 1).team_size_max(kernel, Kokkos::ParallelForTag());
  Kokkos::parallel_for(
      label, Teammate::Policy(static_cast<int>(teams), std::min(static_cast<int>(size), most)),
      kernel);
  check_launch(label);
}

template <class Number>
struct ScanInPlace {
  KOKKOS_FUNCTION void operator()(std::size_t i, Number& before, bool is_final) const {
    const Number own = numbers(i);
    if (is_final) numbers(i) = before;
    before += own;
  }
  DeviceView<Number> numbers;
};

/// Replaces each number by the sum of those before it, and returns the sum of all.
template <class Number>
Number launch_scan(const char* label, const DeviceView<Number>& numbers) {
  Number total = 0;
  Kokkos::parallel_scan(
      label, Kokkos::RangePolicy<Device, Kokkos::IndexType<std::size_t>>(0, numbers.size()),
      ScanInPlace<Number>{numbers}, total);
  check_launch(label);
  return total;
}

}  // namespace sluice
