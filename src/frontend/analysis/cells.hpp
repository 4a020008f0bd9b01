#pragma once

#include <map>
#include <tuple>

#include "frontend/analysis/call_graph.hpp"

namespace sluice::frontend {

/// A piece of memory that holds data: either the pointers at an unshifted target, or all the rest
/// there. They are kept apart because one target often stands for both, and a pointer that holds a
/// rule's data passes it to all that is behind it.
using Cell = Index;
inline Cell cell_of(Index target, bool of_pointers) { return 2 * target + (of_pointers ? 1 : 0); }
inline Index target_of(Cell cell) { return cell / 2; }

/// Finds the cells that statements touch.
class Cells {
 public:
  Cells(Instances& instances, const CallGraph& calls) : instances_(instances), calls_(calls) {}

  /// Those that a load may read, a store or a cleaning may change, or an erasure is sure to empty.
  /// None for any other statement.
  Set of(const Instance& instance, const Statement& statement);

 private:
  void add_touched(Index target, const Statement& statement, std::vector<Cell>& cells);
  void add_erased(Index target, const Statement& statement, std::vector<Cell>& cells);

  Instances& instances_;
  const CallGraph& calls_;
  std::map<std::tuple<Set, Statement::Op, Statement::Access, std::uint64_t>, Set> known_;
};

}  // namespace sluice::frontend
