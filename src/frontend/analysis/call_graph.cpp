#include "frontend/analysis/call_graph.hpp"

#include <algorithm>

#include "graph/components.hpp"

namespace sluice::frontend {

CallGraph::CallGraph(const Instances& instances)
    : is_single(instances.targets.object_count(), true),
      local_to(instances.targets.object_count(), no_index) {
  const std::vector<Instance>& all = instances.all();
  Csr<> calls;
  for (const Instance& instance : all) {
    for (const std::vector<Index>& callees : instance.callees) {
      calls.items.insert(calls.items.end(), callees.begin(), callees.end());
    }
    calls.end_row();
  }
  const auto [count, group_of] = find_components(calls);
  callers = make_csr(all.size(), [&](auto emit) {
    for (Index caller = 0; caller < all.size(); ++caller) {
      for (const Index callee : calls.row(caller)) emit(callee, caller);
    }
  });
  groups.resize(count);
  std::vector<bool> recurses(all.size());
  std::vector<Index> runs(all.size());  // 0, 1, or more for "many times"
  for (Index instance = 0; instance < all.size(); ++instance) {
    groups[group_of[instance]].push_back(instance);
    for (const Index callee : calls.row(instance)) {
      if (group_of[callee] == group_of[instance]) recurses[instance] = true;
    }
    runs[instance] = recurses[instance] ? 2 : all[instance].is_root ? 1 : 0;
  }

  for (const std::vector<Index>& group : groups) {
    for (const Index number : group) {
      const Instance& instance = all[number];
      const Procedure& code = *instance.procedure;
      for (const Block& block : code.blocks) {
        const Index times = block.is_in_loop || runs[number] > 1 ? 2 : 1;
        for (const Statement& statement : code.statements_of(block)) {
          if (statement.op == Statement::Op::call) {
            for (const Index callee : instance.callees[statement.what]) runs[callee] += times;
          } else if (statement.op == Statement::Op::allocate) {
            const Index object = instance.first_object + statement.what;
            const bool is_local =
                code.objects[statement.what].kind == Object::Kind::stack && !recurses[number];
            if (is_local) local_to[object] = number;
            is_single[object] = is_local ? !block.is_in_loop : times == 1;
          }
        }
      }
    }
  }
  for (Index object = 0; object < is_single.size(); ++object) {
    if (instances.targets.object(object).is_many) is_single[object] = false;
  }
  std::reverse(groups.begin(), groups.end());
  for (std::vector<Index>& group : groups) std::reverse(group.begin(), group.end());
}

}  // namespace sluice::frontend
