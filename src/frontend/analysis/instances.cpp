#include "frontend/analysis/instances.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "graph/components.hpp"

namespace sluice::frontend {
namespace {

using Kind = PointsTo::Constraint::Kind;

Csr<> direct_calls(const Program& program) {
  Csr<> calls;
  for (const Procedure& procedure : program.procedures) {
    for (const Call& call : procedure.calls) {
      if (call.callee != no_index) calls.items.push_back(call.callee);
    }
    calls.end_row();
  }
  return calls;
}

/// The procedures to copy: those under the largest size, with their own copies, that fits.
std::vector<bool> choose_copied(const Program& program, const Csr<>& calls, std::uint64_t budget) {
  const std::vector<Index> cycle = find_components(calls).of_node;
  std::vector<Index> callees_first(calls.rows());
  std::iota(callees_first.begin(), callees_first.end(), 0);
  std::stable_sort(callees_first.begin(), callees_first.end(),
                   [&](Index a, Index b) { return cycle[a] > cycle[b]; });
  std::vector<bool> is_called(calls.rows());
  for (const Index callee : calls.items) is_called[callee] = true;
  for (const Procedure& procedure : program.procedures) budget += procedure.statements.size();

  for (std::uint64_t limit = budget;; limit = limit * 3 / 4) {
    std::vector<bool> is_copied(calls.rows());
    std::vector<std::uint64_t> sizes(calls.rows());
    std::uint64_t total = 0;
    for (const Index caller : callees_first) {
      bool recurses = false;
      sizes[caller] = program.procedures[caller].statements.size();
      for (const Index callee : calls.row(caller)) {
        recurses |= cycle[callee] == cycle[caller];
        if (is_copied[callee]) sizes[caller] += sizes[callee];
      }
      is_copied[caller] =
          !recurses && program.procedures[caller].has_pointers && sizes[caller] < limit;
      if (!is_copied[caller] || !is_called[caller]) total += sizes[caller];
    }
    if (total <= budget) return is_copied;
  }
}

/// Whether a call through a pointer may mean this callee. One that has no parameters fits any call,
/// as a callback with no prototype does.
bool fits(const Call& call, const Procedure& callee) {
  const std::vector<bool>& given = call.pointer_arguments;
  const std::vector<bool>& taken = callee.pointer_parameters;
  const bool takes_more = taken.empty() || callee.rest != no_var;
  return (given.size() == taken.size() || (takes_more && given.size() > taken.size())) &&
         std::equal(taken.begin(), taken.end(), given.begin());
}

}  // namespace

Instances::Instances(const Program& lowered, std::uint64_t budget)
    : program(lowered),
      has_instance_(program.procedures.size()),
      common_instance_(program.procedures.size(), no_index) {
  const Csr<> calls = direct_calls(program);
  is_copied_ = choose_copied(program, calls, budget);
  for (const Object& global : program.globals) starts_.push_back(targets.add_object(global));

  // What nothing in the program calls, its user does. That shows only as the pointers are solved,
  // so the surest roots go first: those never mentioned, then those whose address is taken.
  std::vector<int> doubt(program.procedures.size());
  for (const Object& global : program.globals) {
    if (global.kind == Object::Kind::function) doubt[global.procedure] = 1;
  }
  for (const Index callee : calls.items) doubt[callee] = 2;
  for (int round = 0; round <= 2; ++round) {
    for (Index procedure = 0; procedure < doubt.size(); ++procedure) {
      const bool is_missing = !has_instance_[procedure] && !program.procedures[procedure].is_stub;
      if (doubt[procedure] == round && is_missing) add_root(procedure);
    }
    solve();
  }
}

Set Instances::targets_of(const Instance& instance, Var pointer) {
  return pointer == no_var ? empty_set : pointers.targets_of(instance.first_node + pointer);
}

Index Instances::add_instance(Index procedure, const Place& place) {
  const Procedure& code = program.procedures[procedure];
  has_instance_[procedure] = true;
  instances_.push_back({&code, pointers.add_nodes(code.variables.size()), targets.object_count(),
                        place, false, std::vector<std::vector<Index>>(code.calls.size())});
  for (const Object& object : code.objects) starts_.push_back(targets.add_object(object));
  const Index instance = checked_index(instances_.size() - 1, "functions");
  add_statements(instance, code.statements);
  return instance;
}

void Instances::add_statements(Index instance, const std::vector<Statement>& statements) {
  const Instance& in = instances_[instance];
  for (const Statement& statement : statements) {
    const Index to = in.first_node + statement.to, from = in.first_node + statement.from;
    const bool moves_pointer = statement.access == Statement::Access::pointer;
    switch (statement.op) {
      case Statement::Op::point:
        pointers.add_copy(to, from);
        break;
      case Statement::Op::global:
        pointers.add_target(to, starts_[statement.what]);
        break;
      case Statement::Op::allocate:
        pointers.add_target(to, starts_[in.first_object + statement.what]);
        break;
      case Statement::Op::field:
        pointers.add_constraint(from, {Kind::field, to, statement.what, statement.bytes});
        break;
      case Statement::Op::shift:
        pointers.add_constraint(from, {Kind::shift, to});
        break;
      case Statement::Op::widen:
        pointers.add_constraint(from, {Kind::widen, to});
        break;
      case Statement::Op::load:
        if (moves_pointer) pointers.add_constraint(from, {Kind::load, to});
        break;
      case Statement::Op::store:
        if (moves_pointer) pointers.add_constraint(to, {Kind::store, from});
        break;
      case Statement::Op::call:
        (in.procedure->calls[statement.what].callee == no_index ? indirect_calls_ : direct_calls_)
            .push_back({instance, statement.what, in.place_of(statement.place)});
        break;
      default:
        break;
    }
  }
}

void Instances::add_root(Index procedure) {
  const Index instance = common_instance_[procedure] = add_instance(procedure, {});
  instances_[instance].is_root = true;
  add_statements(instance, program.procedures[procedure].outside);
  resolve_direct_calls();
}

void Instances::connect(const OpenCall& site, Index procedure, bool copies) {
  if (!copies && common_instance_[procedure] == no_index) {
    common_instance_[procedure] = add_instance(procedure, {});
  }
  const Index number = copies ? add_instance(procedure, site.place) : common_instance_[procedure];
  Instance& caller = instances_[site.caller];
  caller.callees[site.call].push_back(number);

  const Instance& callee = instances_[number];
  for_each_binding(
      caller.procedure->calls[site.call], *callee.procedure,
      [&](Var argument, Var parameter) {
        pointers.add_copy(callee.first_node + parameter, caller.first_node + argument);
      },
      [&](Var returned, Var result) {
        pointers.add_copy(caller.first_node + result, callee.first_node + returned);
      });
}

void Instances::resolve_direct_calls() {
  while (!direct_calls_.empty()) {
    const OpenCall site = direct_calls_.back();
    direct_calls_.pop_back();
    const Index callee = instances_[site.caller].procedure->calls[site.call].callee;
    connect(site, callee, is_copied_[callee] && !instances_[site.caller].procedure->is_stub);
  }
}

bool Instances::resolve_indirect_calls() {
  bool has_connected = false;
  // NOLINTNEXTLINE(modernize-loop-convert): connecting a call adds to the list
  for (std::size_t i = 0, known = indirect_calls_.size(); i < known; ++i) {
    const OpenCall site = indirect_calls_[i];
    const Procedure& caller = *instances_[site.caller].procedure;
    const Call& call = caller.calls[site.call];
    const Set now = indirect_calls_[i].seen = targets_of(instances_[site.caller], call.pointer);
    if (now == site.seen) continue;
    for (const Index target : sets[now]) {
      const Index callee = targets.object(targets[target].object).procedure;
      if (callee == no_index || !fits(call, program.procedures[callee])) continue;
      if (std::binary_search(sets[site.seen].begin(), sets[site.seen].end(), target)) continue;
      // A stub that calls back may reach itself, so the stubs that it calls are not copied.
      connect(site, callee, program.procedures[callee].is_stub && !caller.is_stub);
      has_connected = true;
    }
  }
  resolve_direct_calls();
  return has_connected;
}

void Instances::solve() {
  while (resolve_indirect_calls() || pointers.run_wave()) {
  }
}

std::uint64_t Instances::unresolved_calls() const {
  std::map<std::pair<const Procedure*, Index>, bool> is_resolved;
  for (const OpenCall& site : indirect_calls_) {
    const Instance& caller = instances_[site.caller];
    is_resolved[{caller.procedure, site.call}] |= !caller.callees[site.call].empty();
  }
  return std::count_if(is_resolved.begin(), is_resolved.end(),
                       [](const auto& call) { return !call.second; });
}

}  // namespace sluice::frontend
