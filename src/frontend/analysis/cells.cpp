#include "frontend/analysis/cells.hpp"

namespace sluice::frontend {

using Access = Statement::Access;
using Op = Statement::Op;

void Cells::add_touched(Index target, const Statement& statement, std::vector<Cell>& cells) {
  Targets& targets = instances_.targets;
  Target at = targets[target];
  const Object& object = targets.object(at.object);
  if (object.kind == Object::Kind::function) return;
  cells.push_back(cell_of(targets.unshifted(target), statement.access == Access::pointer));
  if (statement.access == Access::pointer || at.view == no_index) return;

  // Heap memory may have been filled as plain bytes before it is read as a struct.
  if (object.layout == no_index && statement.op == Op::load) {
    cells.push_back(cell_of(targets.number({at.object, no_index, 0, false}), false));
  }
  // An access may be wider than its leaf. One of unknown length ends with a buffer that it starts
  // in; otherwise it is a struct's bytes, and may take them all.
  const std::vector<Leaf>& leaves = instances_.program.layouts[at.view].leaves;
  const Leaf& first = leaves[at.leaf];
  if (statement.bytes == 0 && first.is_buffer && !at.is_wide) return;
  at.is_shifted = at.is_wide = false;
  while (++at.leaf < leaves.size() &&
         (statement.bytes == 0 || leaves[at.leaf].offset - first.offset < statement.bytes)) {
    if (!leaves[at.leaf].is_pointer) cells.push_back(cell_of(targets.number(at), false));
  }
}

void Cells::add_erased(Index target, const Statement& statement, std::vector<Cell>& cells) {
  Targets& targets = instances_.targets;
  Target at = targets[target];
  if (at.is_shifted || !calls_.is_single[at.object]) return;
  at.is_wide = false;
  const auto erase = [&] {
    for (const bool of_pointers : {false, true})
      cells.push_back(cell_of(targets.number(at), of_pointers));
  };
  const bool is_string = statement.access == Access::text && statement.bytes == 0;
  // Only pointer arithmetic shows that heap memory is an array.
  const auto is_heap_array = [&] {
    return targets.object(at.object).layout == no_index &&
           targets.exists({at.object, at.view, at.leaf, true});
  };
  if (at.view == no_index) {
    // A number may be only the first character of a text that the library wrote.
    if (is_string || (statement.access == Access::pointer && !is_heap_array())) erase();
    return;
  }

  const std::vector<Leaf>& leaves = instances_.program.layouts[at.view].leaves;
  const Leaf& first = leaves[at.leaf];
  if (is_string) {
    if (first.is_buffer && !first.is_repeated && !is_heap_array()) erase();
    return;
  }
  for (; at.leaf < leaves.size(); ++at.leaf) {
    const Leaf& leaf = leaves[at.leaf];
    if (leaf.offset - first.offset + leaf.size > statement.bytes) break;
    if (!leaf.is_repeated && !is_heap_array()) erase();
  }
}

Set Cells::of(const Instance& instance, const Statement& statement) {
  if (statement.op != Op::load && statement.op != Op::store && statement.op != Op::erase &&
      statement.op != Op::clean_text) {
    return empty_set;
  }
  const Set pointed =
      instances_.targets_of(instance, statement.op == Op::load ? statement.from : statement.to);
  const auto [entry, is_new] =
      known_.try_emplace({pointed, statement.op, statement.access, statement.bytes});
  if (!is_new) return entry->second;

  const std::span<const Index> targets = instances_.sets[pointed];
  std::vector<Cell> cells;
  if (statement.op != Op::erase) {
    for (const Index target : targets) add_touched(target, statement, cells);
  } else if (targets.size() == 1) {
    add_erased(targets.front(), statement, cells);
  }
  return entry->second = instances_.sets.of(std::move(cells));
}

}  // namespace sluice::frontend
