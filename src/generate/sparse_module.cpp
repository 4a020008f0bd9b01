// Writes a module as a graph of data dependence: procedures made of short expressions, which read
// variables and sometimes store to one. See docs/generate.md.
//
// Flow edges lead to later slots of one procedure, calls lead to smaller procedures, and no module
// is called more than another. That is what keeps a query's reach the same at every size.
#include "generate/sparse_module.hpp"

#include <algorithm>

#include "generate/random.hpp"

namespace sluice {
namespace {

// Chances in percent, fitted to the public graph vortex with perf/graph_shape.py.
constexpr std::uint64_t first_operand_is_constant = 18;
constexpr std::uint64_t expression_goes_on = 50;
constexpr std::uint64_t expression_is_stored = 40;
constexpr std::uint64_t step_has_second_operand = 24;
constexpr std::uint64_t second_operand_is_variable = 25;
constexpr std::uint64_t variable_is_popular = 85;
constexpr std::uint64_t store_is_conditional = 10;
constexpr std::uint64_t callee_is_popular = 95;
constexpr std::uint64_t argument_is_constant = 92;
constexpr std::uint64_t result_is_stored = 20;

constexpr std::uint64_t statements_per_call = 165;
constexpr std::uint64_t slots_per_variable = 40;
constexpr std::uint64_t farthest_temporary = 16;

class SparseWriter {
 public:
  SparseWriter(const SparseLayout& layout, std::uint64_t seed, std::uint64_t module)
      : layout_(layout),
        module_(module),
        random_(seed, Stream::module, module),
        edges_(layout, module, definitions()) {}

  std::vector<NumberedEdge> write() &&;

 private:
  std::uint64_t definitions() const;

  void write_procedure(std::size_t index);
  void write_expression();
  void write_call(std::size_t caller);
  void write_operand();

  Slot read_variable();
  Slot& pick_variable() { return variables_[random_.below(variables_.size())]; }
  Slot earlier_temporary(Slot slot, Slot first) {
    return slot - 1 - random_.below(std::min(farthest_temporary, slot - first));
  }

  VertexId own(Slot slot) const { return layout_.vertex(module_, slot); }
  /// The caller must give it an edge.
  Slot new_constant() {
    edges_.leave_undefined();
    return unwritten_.begin++;
  }
  Slot copy_of(Slot value) {
    edges_.define(unwritten_.begin, own(value));
    return unwritten_.begin++;
  }

  const SparseLayout& layout_;
  std::uint64_t module_;
  Random random_;
  ModuleEdges edges_;
  std::uint64_t sites_ = 0;
  // Of the procedure that is being written.
  Slot first_ = 0;
  Range unwritten_;
  std::vector<Slot> variables_;
};

std::uint64_t SparseWriter::definitions() const {
  std::uint64_t count = layout_.slots();
  for (const Procedure& procedure : layout_.procedures()) count -= procedure.entries.size();
  return count;
}

std::vector<NumberedEdge> SparseWriter::write() && {
  for (std::size_t index = 0; index < layout_.procedures().size(); ++index) write_procedure(index);
  while (edges_.has_spare()) write_operand();
  return std::move(edges_).take();
}

void SparseWriter::write_procedure(std::size_t index) {
  const auto& [entries, exits, body] = layout_.procedures()[index];
  first_ = entries.begin;
  unwritten_ = body;
  variables_.clear();
  for (Slot entry = entries.begin; entry < entries.end; ++entry) {
    variables_.push_back(copy_of(entry));
  }
  while (unwritten_.size() > 0) {
    if (index > 0 && random_.below(statements_per_call) == 0) {
      write_call(index);
    } else {
      write_expression();
    }
  }
  for (Slot exit = exits.begin; exit < exits.end; ++exit) {
    edges_.define(exit, own(variables_[exit - exits.begin]));
  }
}

void SparseWriter::write_expression() {
  const bool is_constant = unwritten_.size() > 1 && random_.percent(first_operand_is_constant);
  Slot value = is_constant ? new_constant() : read_variable();
  do {
    value = copy_of(value);
    if (!random_.percent(step_has_second_operand)) continue;
    const bool is_variable = random_.percent(second_operand_is_variable);
    edges_.add_flow(own(is_variable ? read_variable() : earlier_temporary(value, first_)), value);
  } while (unwritten_.size() > 0 && random_.percent(expression_goes_on));
  if (!random_.percent(expression_is_stored)) return;

  // The procedure declares its variables one by one, up to a number that suits its size.
  if (variables_.size() * slots_per_variable < unwritten_.end - first_) {
    variables_.push_back(value);
    return;
  }
  Slot& variable = pick_variable();
  if (random_.percent(store_is_conditional)) edges_.add_flow(own(variable), value);
  variable = value;
}

void SparseWriter::write_call(std::size_t caller) {
  const std::uint64_t module = random_.below(layout_.modules());
  const std::size_t index =
      random_.percent(callee_is_popular) ? random_.skewed_below(caller) : random_.below(caller);
  const auto& [entries, exits, body] = layout_.procedures()[index];
  const std::uint64_t site = sites_++ * layout_.modules() + module_;
  for (Slot entry = entries.begin; entry < entries.end; ++entry) {
    const bool is_constant = unwritten_.size() > 0 && random_.percent(argument_is_constant);
    const Slot argument = is_constant ? new_constant() : pick_variable();
    edges_.add_call(own(argument), layout_.vertex(module, entry), site);
  }
  for (Slot exit = exits.begin; exit < exits.end && unwritten_.size() > 0; ++exit) {
    edges_.define(unwritten_.begin, layout_.vertex(module, exit), EdgeKind::ret, site);
    if (random_.percent(result_is_stored)) pick_variable() = unwritten_.begin;
    ++unwritten_.begin;
  }
}

/// Gives a slot of any body one more operand.
void SparseWriter::write_operand() {
  const Slot slot = random_.below(layout_.slots());
  const Procedure& procedure =
      *std::partition_point(layout_.procedures().begin(), layout_.procedures().end(),
                            [slot](const Procedure& earlier) { return earlier.exits.end <= slot; });
  if (!procedure.body.contains(slot)) return;
  edges_.add_flow(own(earlier_temporary(slot, procedure.entries.begin)), slot);
}

/// Every variable is stored to as often as another, but a few are read far more often. So most
/// values die soon, and a few spread through much of the procedure.
Slot SparseWriter::read_variable() {
  const std::uint64_t count = variables_.size();
  const bool is_popular = random_.percent(variable_is_popular);
  return variables_[count - 1 - (is_popular ? random_.skewed_below(count) : random_.below(count))];
}

}  // namespace

std::vector<NumberedEdge> generate_module(const SparseLayout& layout, std::uint64_t seed,
                                          std::uint64_t module) {
  return SparseWriter(layout, seed, module).write();
}

}  // namespace sluice
