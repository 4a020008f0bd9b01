// Ordered cells are put in static single assignment form, as Cytron and others do with variables:
// each change makes a new vertex, and so does each block where two versions meet.
#include "frontend/analysis/instance_flow.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace sluice::frontend {
namespace {

using Op = Statement::Op;

class InstanceFlow {
 public:
  InstanceFlow(Instances& instances, Index number, MemoryPlan& memory, FlowGraph& graph)
      : instances_(instances), number_(number), memory_(memory), graph_(graph) {}

  void run() {
    place_joins();
    for (const Cell cell : sets_[memory_.of(number_).inputs])
      versions_[cell] = graph_.input(number_, cell);
    std::vector<std::size_t> undo_at_depth;
    for (Index block = 0; block < code_.blocks.size(); ++block) {
      const Index depth = code_.blocks[block].depth;
      if (depth < undo_at_depth.size()) undo_to(undo_at_depth[depth]);
      undo_at_depth.resize(depth);
      undo_at_depth.push_back(undo_.size());
      add_block(block);
    }
    if (own_.is_root) join_other_roots();
  }

 private:
  Id version(Cell cell) const {
    const auto found = versions_.find(cell);
    return found == versions_.end() ? no_data : found->second;
  }
  void set_version(Cell cell, Id vertex) {
    undo_.emplace_back(cell, version(cell));
    versions_[cell] = vertex;
  }
  void undo_to(std::size_t size) {
    for (; undo_.size() > size; undo_.pop_back())
      versions_[undo_.back().first] = undo_.back().second;
  }
  Id vertex(Var var) { return graph_.variable(own_, var); }

  std::set<Set> changed_in(const Block& block) {
    std::set<Set> changed;
    for (const Statement& statement : code_.statements_of(block)) {
      if (statement.op == Op::call) {
        for (const Index callee : own_.callees[statement.what]) {
          changed.insert(memory_.at(own_, statement.what, callee).outputs);
        }
      } else if (statement.op != Op::load) {
        changed.insert(memory_.cells(own_, statement).ordered);
      }
    }
    return changed;
  }

  void place_joins() {
    std::map<Cell, std::vector<Index>> changers;
    for (Index block = 0; block < code_.blocks.size(); ++block) {
      for (const Set cells : changed_in(code_.blocks[block])) {
        for (const Cell cell : sets_[cells]) changers[cell].push_back(block);
      }
    }
    for (auto& [cell, blocks] : changers) {
      for (std::size_t next = 0; next < blocks.size();) {
        for (const Index join : code_.blocks[blocks[next++]].frontier) {
          if (!joins_[join].empty() && joins_[join].back().first == cell) continue;
          const std::span<const Statement> statements = code_.statements_of(code_.blocks[join]);
          joins_[join].emplace_back(
              cell, graph_.add_vertex(statements.empty() ? code_.place : statements[0].place));
          blocks.push_back(join);
        }
      }
    }
  }

  void add_block(Index number) {
    const Block& block = code_.blocks[number];
    for (const auto& [cell, joined] : joins_[number]) set_version(cell, joined);
    for (const Statement& statement : code_.statements_of(block))
      add_statement(statement, own_.place_of(statement.place));
    for (const Index next : block.successors) {
      for (const auto& [cell, joined] : joins_[next]) graph_.add_edge(version(cell), joined);
    }
    if (!block.returns) return;
    for (const Cell cell : sets_[memory_.of(number_).outputs]) {
      graph_.add_edge(version(cell), graph_.output(number_, cell));
    }
  }

  /// A new version that has the data of the old.
  Id extend(Cell cell, const Place& place, Index label) {
    const Id next = graph_.add_vertex(place, graph_.texts()[label], cell);
    graph_.add_edge(version(cell), next);
    set_version(cell, next);
    return next;
  }

  void add_statement(const Statement& statement, const Place& place) {
    const auto [ordered, shared] = memory_.cells(own_, statement);
    switch (statement.op) {
      case Op::flow:
        return graph_.add_edge(vertex(statement.from), vertex(statement.to));
      case Op::load:
        for (const Cell cell : sets_[ordered]) graph_.add_edge(version(cell), vertex(statement.to));
        if (shared != empty_set) graph_.add_edge(graph_.load_from(shared), vertex(statement.to));
        return;
      case Op::store:
        for (const Cell cell : sets_[ordered]) {
          graph_.add_edge(vertex(statement.from), extend(cell, place, statement.label));
        }
        if (shared != empty_set) store_shared(statement, place, shared);
        return;
      case Op::erase:
        for (const Cell cell : sets_[ordered]) set_version(cell, no_data);
        return;
      case Op::clean_text:
        for (const Cell cell : sets_[ordered])
          graph_.cut(statement.what, extend(cell, place, statement.label));
        return;
      case Op::clean:
        return graph_.cut(statement.what, vertex(statement.to));
      case Op::source:
        return graph_.add_edge(graph_.source(statement.what, place), vertex(statement.to));
      case Op::sink:
        return graph_.add_edge(vertex(statement.from), graph_.sink(statement.what, place));
      case Op::call:
        return add_call(statement.what, place);
      default:
        return;
    }
  }

  void store_shared(const Statement& statement, const Place& place, Set cells) {
    const Id stored = graph_.add_vertex(place, graph_.texts()[statement.label] + " memory");
    graph_.add_edge(vertex(statement.from), stored);
    graph_.add_edge(stored, graph_.store_into(cells), EdgeKind::jump);
  }

  void add_call(Index call, const Place& place) {
    const std::vector<Index>& callees = own_.callees[call];
    std::map<Cell, std::pair<Id, std::size_t>> changed;  // the new version, and its callees
    for (const Index number : callees) {
      const Instance& callee = instances_.all()[number];
      const Index site = graph_.add_site(place);
      for_each_binding(
          code_.calls[call], *callee.procedure,
          [&](Var argument, Var parameter) {
            graph_.add_edge(vertex(argument), graph_.variable(callee, parameter), EdgeKind::call,
                            site);
          },
          [&](Var returned, Var result) {
            graph_.add_edge(graph_.variable(callee, returned), vertex(result), EdgeKind::ret, site);
          });
      const auto [inputs, outputs] = memory_.at(own_, call, number);
      for (const Cell cell : sets_[inputs]) {
        graph_.add_edge(version(cell), graph_.input(number, cell), EdgeKind::call, site);
      }
      for (const Cell cell : sets_[outputs]) {
        auto& [after, changers] = changed[cell];
        if (changers++ == 0) {
          const std::string name = callees.size() == 1 ? callee.procedure->name : "the callee";
          after = graph_.add_vertex(place, name + " leaves it in", cell);
        }
        graph_.add_edge(graph_.output(number, cell), after, EdgeKind::ret, site);
      }
    }
    for (const auto& [cell, change] : changed) {
      if (change.second < callees.size()) graph_.add_edge(version(cell), change.first);
      set_version(cell, change.first);
    }
  }

  /// A library's user may call its functions in any order; only main comes first.
  void join_other_roots() {
    const auto [inputs, outputs] = memory_.of(number_);
    for (const Cell cell : sets_[outputs]) {
      if (!memory_.is_global(cell)) continue;
      graph_.add_edge(graph_.output(number_, cell), graph_.shared(cell), EdgeKind::jump);
    }
    for (const Cell cell : sets_[code_.name == "main" ? empty_set : inputs]) {
      if (memory_.is_global(cell))
        graph_.add_edge(graph_.shared(cell), graph_.input(number_, cell));
    }
  }

  Instances& instances_;
  Index number_;
  MemoryPlan& memory_;
  FlowGraph& graph_;
  const Sets& sets_ = instances_.sets;
  const Instance& own_ = instances_.all()[number_];
  const Procedure& code_ = *own_.procedure;

  std::vector<std::vector<std::pair<Cell, Id>>> joins_{code_.blocks.size()};  // by block
  std::unordered_map<Cell, Id> versions_;
  std::vector<std::pair<Cell, Id>> undo_;
};

}  // namespace

void add_instance_flow(Instances& instances, Index instance, MemoryPlan& memory, FlowGraph& graph) {
  InstanceFlow(instances, instance, memory, graph).run();
}

}  // namespace sluice::frontend
