#include <algorithm>

#include "frontend/analysis/instance_flow.hpp"

namespace sluice::frontend {

ValueFlow analyse(llvm::Module& program, const RuleSet& rules, const Budget& budget) {
  ValueFlow flow;
  flow.marks.resize(rules.rules.size());
  Program lowered = lower(program, rules, flow);
  Instances instances(lowered, budget.copies);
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
