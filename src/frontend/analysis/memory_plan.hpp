// Which cells are followed in the order of the statements, and through which calls.
//
// An *ordered* cell is a variable of its own: a hidden parameter of each function that may use it,
// and a hidden result of each that may change it. That costs vertices at every call on the way, so
// the costliest cells are *shared*: one vertex, which every store reaches and every load reads.
#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/analysis/cells.hpp"
#include "frontend/analysis/visibility.hpp"

namespace sluice::frontend {

class MemoryPlan {
 public:
  struct Split {
    Set ordered, shared;
  };
  struct Interface {
    Set inputs = empty_set;   ///< ordered cells that it may read or change
    Set outputs = empty_set;  ///< those that it may change

    bool operator==(const Interface&) const = default;
  };

  MemoryPlan(Instances& instances, std::uint64_t budget);

  /// The cells of a statement, without those that are never written or never read.
  Split cells(const Instance& instance, const Statement& statement);
  const Interface& of(Index instance) const { return interfaces_[instance]; }
  /// The part of the callee's interface that one call can touch.
  Interface at(const Instance& caller, Index call, Index callee);
  bool is_global(Cell cell) const { return visibility_.is_global(object_of(cell)); }

  std::uint64_t ordered_cells() const;
  std::uint64_t shared_cells() const;

 private:
  enum class Use : std::uint8_t { none, ordered, shared };

  Index object_of(Cell cell) const { return instances_.targets[target_of(cell)].object; }
  void count_accesses();
  void count_calls();
  /// True if any cell had to be shared.
  bool share_past(std::uint64_t budget);
  void find_interfaces();
  Interface find_interface(Index instance);
  Set visible_part(Set cells, Set objects);

  Instances& instances_;
  CallGraph calls_;
  Cells cells_{instances_, calls_};
  Visibility visibility_{instances_};
  std::vector<Use> uses_;             // by cell
  std::vector<std::uint64_t> costs_;  // likewise
  std::vector<Interface> interfaces_;
  std::unordered_map<Set, Split> splits_;
  std::unordered_map<std::uint64_t, Set> visible_parts_;
};

}  // namespace sluice::frontend
