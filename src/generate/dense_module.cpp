// Writes a module as a compiler would see it: procedures that pass variables through assignments
// and calls, a piece of the main procedure, and small trees of temporaries. See docs/generate.md.
//
// No flow path leads from a procedure's entry to another procedure or to main. That is what keeps
// the summaries in proportion to the edges at every size.
#include "generate/dense_module.hpp"

#include <algorithm>
#include <utility>

#include "generate/random.hpp"

namespace sluice {
namespace {

// Chances in percent, fitted to the public graphs with perf/graph_shape.py.
constexpr std::uint64_t statement_calls = 11;
constexpr std::uint64_t statement_only_reads = 20;
constexpr std::uint64_t value_mixes_variables = 45;
constexpr std::uint64_t value_joins_branches = 25;
constexpr std::uint64_t value_closes_loop = 5;
constexpr std::uint64_t argument_has_two_values = 20;
constexpr std::uint64_t procedure_is_recursive = 20;
constexpr std::uint64_t call_is_recursive = 70;
constexpr std::uint64_t recursion_leaves_module = 25;
constexpr std::uint64_t callee_is_popular = 40;
constexpr std::uint64_t callee_is_in_library = 10;
constexpr std::uint64_t callee_is_anywhere = 3;
constexpr std::uint64_t scope_widens = 50;
constexpr std::uint64_t operand_is_constant = 45;
constexpr std::uint64_t operand_is_loaded = 8;
constexpr std::uint64_t operand_is_stored = 5;

constexpr std::uint64_t largest_tree = 24;
constexpr std::uint64_t main_slots_per_global = 16;

/// The latest two values of a variable. Either may arrive at the next statement.
struct Variable {
  Slot value, earlier;

  void assign(Slot slot) { earlier = std::exchange(value, slot); }
};

struct Callee {
  std::uint64_t module;
  std::size_t index;
};

class DenseWriter {
 public:
  DenseWriter(const DenseLayout& layout, std::uint64_t seed, std::uint64_t module)
      : layout_(layout),
        module_(module),
        random_(seed, Stream::module, module),
        trees_(cut_trees()),
        edges_(layout, module, definitions()) {}

  std::vector<NumberedEdge> write() &&;

 private:
  std::vector<Range> cut_trees();
  std::uint64_t definitions() const;

  void write_main();
  void write_procedure(std::size_t index);
  void write_statements(std::size_t caller);
  void write_assignment();
  void write_call(std::size_t caller);
  void write_operand();

  std::uint64_t pick_library();
  Callee pick_callee(std::size_t caller);
  std::uint64_t pick(Range range) { return range.begin + random_.below(range.size()); }
  Variable& pick_variable() { return variables_[random_.below(variables_.size())]; }

  VertexId own(Slot slot) const { return layout_.vertex(module_, slot); }
  Slot copy_of(Slot value) {
    edges_.define(unwritten_.begin, own(value));
    return unwritten_.begin++;
  }

  const DenseLayout& layout_;
  std::uint64_t module_;
  Random random_;
  std::vector<Range> trees_;
  ModuleEdges edges_;
  std::uint64_t sites_ = 0;
  // Of the procedure that is being written.
  Range unwritten_;
  std::vector<Variable> variables_;
};

std::vector<Range> DenseWriter::cut_trees() {
  const Range all = layout_.temporaries();
  std::vector<Range> trees;
  for (Slot root = all.begin; root < all.end; root = trees.back().end) {
    const Slot end = root + 2 + random_.skewed_below(largest_tree - 1);
    trees.push_back({root, end + 2 > all.end ? all.end : end});  // a tree of one has no edge
  }
  return trees;
}

/// Entries and the roots of trees have no definition: each is the start of one.
std::uint64_t DenseWriter::definitions() const {
  std::uint64_t count = layout_.slots() - trees_.size();
  for (const Procedure& procedure : layout_.procedures()) count -= procedure.entries.size();
  return count;
}

std::vector<NumberedEdge> DenseWriter::write() && {
  if (layout_.main().size() > 0) write_main();
  for (std::size_t index = 0; index < layout_.procedures().size(); ++index) write_procedure(index);
  for (const Range tree : trees_) {
    for (Slot slot = tree.begin + 1; slot < tree.end; ++slot) {
      edges_.define(slot, own(tree.begin + random_.skewed_below(slot - tree.begin)));
    }
  }
  while (edges_.has_spare()) write_operand();
  return std::move(edges_).take();
}

/// The globals leave a hub and come back to it. The hubs of all the modules form one cycle, with
/// short cuts, so a value that returns to main anywhere goes on to every module.
void DenseWriter::write_main() {
  unwritten_ = layout_.main();
  const Slot hub = copy_of(layout_.temporaries().begin);
  edges_.add_flow(layout_.vertex((module_ + 1) % layout_.modules(), hub), hub);
  edges_.add_flow(layout_.vertex(random_.below(layout_.modules()), hub), hub);
  variables_.assign(1 + unwritten_.size() / main_slots_per_global, {hub, hub});
  write_statements(layout_.procedures().size());
  for (const Variable& global : variables_) edges_.add_flow(own(global.value), hub);
}

void DenseWriter::write_procedure(std::size_t index) {
  const auto& [entries, exits, body] = layout_.procedures()[index];
  unwritten_ = body;
  variables_.clear();
  for (Slot entry = entries.begin; entry < entries.end; ++entry) {
    variables_.push_back({copy_of(entry), entry});
  }
  write_statements(index);
  for (Slot exit = exits.begin; exit < exits.end; ++exit) {
    const Variable& result = variables_[exit - exits.begin];
    edges_.define(exit, own(result.value));
    if (random_.percent(value_joins_branches)) edges_.add_flow(own(result.earlier), exit);
  }
}

void DenseWriter::write_statements(std::size_t caller) {
  while (unwritten_.size() > 0) {
    if (caller > 0 && random_.percent(statement_calls)) {
      write_call(caller);
    } else {
      write_assignment();
    }
  }
}

void DenseWriter::write_assignment() {
  Variable& variable = pick_variable();
  const Slot value = copy_of(variable.value);
  if (random_.percent(value_mixes_variables)) edges_.add_flow(own(pick_variable().value), value);
  if (random_.percent(value_joins_branches)) edges_.add_flow(own(variable.earlier), value);
  if (random_.percent(value_closes_loop)) edges_.add_flow(own(value), variable.value);
  if (!random_.percent(statement_only_reads)) variable.assign(value);
}

void DenseWriter::write_call(std::size_t caller) {
  const auto [module, index] = pick_callee(caller);
  const Procedure& callee = layout_.procedures()[index];
  const std::uint64_t site = sites_++ * layout_.modules() + module_;
  const std::uint64_t first_argument = random_.below(variables_.size());
  const auto argument = [&](std::uint64_t place) -> Variable& {
    return variables_[(first_argument + place) % variables_.size()];
  };

  for (std::uint64_t place = 0; place < callee.entries.size(); ++place) {
    const auto [value, earlier] = argument(place);
    const VertexId entry = layout_.vertex(module, callee.entries.begin + place);
    edges_.add_call(own(value), entry, site);
    if (earlier != value && random_.percent(argument_has_two_values)) {
      edges_.add_call(own(earlier), entry, site);
    }
  }
  for (std::uint64_t place = 0; place < callee.exits.size() && unwritten_.size() > 0; ++place) {
    const VertexId exit = layout_.vertex(module, callee.exits.begin + place);
    edges_.define(unwritten_.begin, exit, EdgeKind::ret, site);
    argument(place).assign(unwritten_.begin++);
  }
}

/// Gives a temporary one more edge. Edges among temporaries lead to later ones, and only the first
/// half is stored while only the second is loaded, so no path joins two procedures through them.
void DenseWriter::write_operand() {
  const Range all = layout_.temporaries();
  const Slot slot = pick({all.begin + 1, all.end});
  const bool is_early = slot < all.begin + all.size() / 2;
  if (random_.percent(operand_is_constant)) {
    edges_.add_flow(layout_.vertex(pick_library(), all.begin), slot);
  } else if (layout_.bodies().size() == 0 ||
             !random_.percent(is_early ? operand_is_stored : operand_is_loaded)) {
    edges_.add_flow(own(slot - 1 - random_.skewed_below(slot - all.begin)), slot);
  } else if (is_early) {
    edges_.add_flow(own(slot), pick(layout_.bodies()));
  } else {
    edges_.add_flow(own(pick(layout_.bodies())), slot);
  }
}

/// Modules nest in scopes of 1, 4, 16... and the first of a scope is its library. Each wider scope
/// is used half as often, so the most used vertices have degrees near the square root of the size.
std::uint64_t DenseWriter::pick_library() {
  std::uint64_t scope = 1;
  while (scope < layout_.modules() && random_.percent(scope_widens)) scope *= 4;
  return module_ / scope * scope;
}

/// A procedure calls earlier ones, of which the first are the most popular; main counts as the
/// last. The recursive group, at the end of every module, also calls itself.
Callee DenseWriter::pick_callee(std::size_t caller) {
  const std::uint64_t modules = layout_.modules();
  const std::size_t count = layout_.procedures().size();
  const Range group{count - count * procedure_is_recursive / 100, count};
  if (group.contains(caller) && random_.percent(call_is_recursive)) {
    const std::uint64_t distance =
        random_.percent(recursion_leaves_module) ? 1 + random_.skewed_below(modules) : 0;
    return {(module_ + distance) % modules, pick(group)};
  }
  const std::size_t index =
      random_.percent(callee_is_popular) ? random_.skewed_below(caller) : random_.below(caller);
  if (random_.percent(callee_is_anywhere)) return {random_.below(modules), index};
  return {random_.percent(callee_is_in_library) ? pick_library() : module_, index};
}

}  // namespace

std::vector<NumberedEdge> generate_module(const DenseLayout& layout, std::uint64_t seed,
                                          std::uint64_t module) {
  return DenseWriter(layout, seed, module).write();
}

}  // namespace sluice
