// A *crew* is the ranks of one machine that hold the same graph shard. They keep one copy of it in
// shared memory, and share the work on it as the threads of one rank would.
//
// Within Crew::together() every member runs the same code and sees the same values. Arrays that it
// allocates are shared, and each kernel's tasks are dealt to the members. Whatever touches a shared
// array first calls meet(), so the earlier reads and writes of all the members are over. Outside,
// Crew::at_work() is this rank alone, and the same code then uses private memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "parallel/blocks.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

class Crew {
 public:
  /// Collective. Whether these ranks of one machine could be a crew.
  static bool can_form(const Communicator& ranks);

  /// The crew whose together() this thread is in.
  static const Crew& at_work();

  /// This rank alone.
  Crew() = default;
  /// Collective, inside the together() of `members`.
  explicit Crew(Communicator members);

  const Communicator& members() const { return members_; }
  std::size_t rank() const { return members_.rank(); }
  std::size_t size() const { return members_.size(); }
  bool is_alone() const { return members_.size() == 1; }
  bool is_leader() const { return members_.is_root(); }
  /// This member's even share of the indices below `count`.
  Range share_of(std::uint64_t count) const {
    return Blocks::even(count, members_.size()).of(members_.rank());
  }

  // The rest is collective.

  /// Communicator::together(), with this crew at work.
  void together(const std::function<void()>& work) const;

  /// Returns when all the members have called it. Each then sees what the others wrote.
  void meet() const;

  /// Meets, and runs `work` on the leader alone, with no crew at work. It may read shared arrays,
  /// and talk to the leaders of other crews.
  void lead(const std::function<void()>& work) const;
  /// The leader's value, on every member.
  std::uint64_t from_leader(std::uint64_t value) const;

  /// Not initialised. The members must free it at the same point of their code, which takes no
  /// messages. Only for a crew that is not alone.
  std::shared_ptr<void> allocate(std::size_t bytes) const;
  /// Hands the pages of freed arrays back to the system.
  void return_freed_memory() const;

 private:
  struct Memory;

  Communicator members_;
  std::shared_ptr<Memory> memory_;  // arrays keep it too
};

}  // namespace sluice
