// The exploded supergraph of Reps, Horwitz and Sagiv, "Precise interprocedural dataflow analysis
// via graph reachability" (POPL 1995).
//
// A vertex is a fact on entry to a block, and there is none for the point after a block. So each
// edge that leaves a block, a return included, has the block's function composed into it.
#include "model/explode.hpp"

#include <string>

namespace sluice {
namespace {

constexpr Index zero = Procedures::zero;

struct Point {
  Index proc, block, fact;
};

/// What one block does to the facts.
class BlockFunction {
 public:
  BlockFunction(const Procedure& procedure, Index block)
      : gen_(procedure.own(FactTable::gen, block)),
        kill_(procedure.own(FactTable::kill, block)),
        assign_(procedure.own(FactTable::assign, block)) {}

  /// Visits each fact before the block that makes `fact` hold after it.
  template <class Visit>
  void for_each_cause(Index fact, Visit visit) const {
    if (fact == zero || where(kill_, &NumberedRow::to, fact).empty()) visit(fact);
    if (!where(gen_, &NumberedRow::to, fact).empty()) visit(zero);
    for (const NumberedRow& row : where(assign_, &NumberedRow::to, fact)) visit(row.from);
  }

 private:
  NumberedRows gen_, kill_, assign_;
};

std::vector<Index> distinct(std::vector<Index> names) {
  std::erase(names, Procedures::unused);
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

bool leads_to_block(const NumberedRow& row) {
  return row.table == FactTable::cfg || row.table == FactTable::call;
}

std::vector<Index> blocks_of(const Procedure& procedure) {
  std::vector<Index> blocks;
  for (const NumberedRow& row : procedure.rows) {
    blocks.push_back(row.block);
    if (leads_to_block(row)) blocks.push_back(row.to);
  }
  return distinct(std::move(blocks));
}

/// A binding names one fact of the caller and one of the callee.
std::vector<Index> facts_of(const Procedure& procedure) {
  std::vector<Index> facts{zero};
  for (const NumberedRow& row : procedure.rows) {
    if (row.table != FactTable::bind_out) facts.push_back(row.from);
    if (row.table != FactTable::bind_in && !leads_to_block(row)) facts.push_back(row.to);
  }
  for (const NumberedRow& row : procedure.from_callers(FactTable::bind_in)) facts.push_back(row.to);
  for (const NumberedRow& row : procedure.from_callers(FactTable::bind_out)) {
    facts.push_back(row.from);
  }
  return distinct(std::move(facts));
}

class Exploder {
 public:
  Exploder(const Procedures& procedures, GraphBuilder& builder)
      : procedures_(procedures), builder_(builder) {}

  void add_body(const Procedure& procedure) {
    const std::vector<Index> facts = facts_of(procedure);
    for (const Index block : blocks_of(procedure)) {
      for (const Index fact : facts) builder_.add_vertex(spell(to_, {procedure.name, block, fact}));
    }
    for (const NumberedRow& step : procedure.own(FactTable::cfg)) add_flows(procedure, step, facts);
    const NumberedRow* previous = nullptr;
    for (const NumberedRow& call : procedure.own(FactTable::call)) {
      // The many callees of an indirect call share one set of edges to the return block.
      if (previous == nullptr || previous->block != call.block || previous->to != call.to) {
        add_flows(procedure, call, facts);
      }
      previous = &call;
    }
  }

  void add_call(const Procedure& callee, const NumberedRow& call) {
    spell(site_, {call.proc, call.block, call.callee});
    const Index entry = callee.own(FactTable::entry).front().block;
    const auto enter = [&](Index from, Index to) {
      add_edge({call.proc, call.block, from}, {callee.name, entry, to}, EdgeKind::call);
    };
    enter(zero, zero);
    for (const NumberedRow& bound : callee.from_caller(FactTable::bind_in, call)) {
      enter(bound.from, bound.to);
    }

    const NumberedRows results = callee.from_caller(FactTable::bind_out, call);
    for (const NumberedRow& exit : callee.own(FactTable::exit)) {
      const BlockFunction function(callee, exit.block);
      const auto leave = [&](Index from, Index to) {
        function.for_each_cause(from, [&](Index cause) {
          add_edge({callee.name, exit.block, cause}, {call.proc, call.to, to}, EdgeKind::ret);
        });
      };
      leave(zero, zero);
      for (const NumberedRow& bound : results) leave(bound.from, bound.to);
    }
  }

 private:
  void add_flows(const Procedure& procedure, const NumberedRow& step,
                 const std::vector<Index>& facts) {
    const BlockFunction function(procedure, step.block);
    for (const Index fact : facts) {
      function.for_each_cause(fact, [&](Index cause) {
        add_edge({step.proc, step.block, cause}, {step.proc, step.to, fact}, EdgeKind::flow);
      });
    }
  }

  void add_edge(Point from, Point to, EdgeKind kind) {
    builder_.add_edge(spell(from_, from), spell(to_, to), kind, site_);
  }

  std::string_view spell(std::string& name, Point point) const {
    return join_name(name, procedures_.name(point.proc), procedures_.name(point.block),
                     procedures_.name(point.fact));
  }

  const Procedures& procedures_;
  GraphBuilder& builder_;
  std::string from_, to_, site_;  // kept for their capacity
};

}  // namespace

void explode(const Procedures& procedures, GraphBuilder& builder) {
  Exploder exploder(procedures, builder);
  procedures.for_each([&](const Procedure& procedure) {
    exploder.add_body(procedure);
    if (procedure.is_external()) return;
    for (const NumberedRow& call : procedure.from_callers(FactTable::call)) {
      exploder.add_call(procedure, call);
    }
  });
}

}  // namespace sluice
