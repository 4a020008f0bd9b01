#include <algorithm>
#include <optional>

#include "frontend/analysis/instance_flow.hpp"
#include "frontend/analysis/struct_copies.hpp"

namespace sluice::frontend {

ValueFlow analyse(llvm::Module& program, const RuleSet& rules, const Budget& budget) {
  ValueFlow flow;
  flow.marks.resize(rules.rules.size());
  Program lowered = lower(program, rules, flow);
  std::optional<Instances> solved(std::in_place, lowered, budget.copies);
  if (const StructCopies copies(*solved); !copies.empty()) {
    solved.reset();
    copies.spell_out(lowered);
    solved.emplace(lowered, budget.copies);
  }
  Instances& instances = *solved;
  MemoryPlan memory(instances, budget.memory);
  FlowGraph graph(instances, lowered.texts, flow);
  for (Index instance = 0; instance < instances.all().size(); ++instance) {
    add_instance_flow(instances, instance, memory, graph);
  }

  for (ValueFlow::Marks& marks : flow.marks) std::sort(marks.cuts.begin(), marks.cuts.end());
  flow.unresolved_calls = instances.unresolved_calls();
  flow.ordered_cells = memory.ordered_cells();
  flow.shared_cells = memory.shared_cells();
  flow.texts = std::move(lowered.texts).take();
  return flow;
}

}  // namespace sluice::frontend
