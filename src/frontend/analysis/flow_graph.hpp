#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/analysis/memory_plan.hpp"

namespace sluice::frontend {

using Id = ValueFlow::Id;
/// Stands for a value or a cell that holds no data.
inline constexpr Id no_data = no_index;

/// A ValueFlow in the making, with the vertices that several instances refer to. Each of those is
/// made on first use.
class FlowGraph {
 public:
  FlowGraph(Instances& instances, Texts& texts, ValueFlow& flow);

  Id add_vertex(const Place& place, Index label = 0);
  Id add_vertex(const Place& place, const std::string& label) {
    return add_vertex(place, texts_(label));
  }
  /// One whose label is `words`, then the cell's name.
  Id add_vertex(const Place& place, const std::string& words, Cell cell);
  /// Does nothing if `from` is `no_data`.
  void add_edge(Id from, Id to, EdgeKind kind = EdgeKind::flow, Index site = 0);
  Index add_site(const Place& place);

  Id variable(const Instance& instance, Var var);
  Id input(Index instance, Cell cell);
  Id output(Index instance, Cell cell);
  /// The cell, with no regard to order or calls.
  Id shared(Cell cell);
  /// One vertex between many stores or loads and their shared cells saves an edge for each pair.
  Id store_into(Set cells);
  Id load_from(Set cells);

  /// Instances of one statement have the same source or sink.
  Id source(Index mark, const Place& place) {
    return marked(mark, place, &ValueFlow::Marks::sources);
  }
  Id sink(Index mark, const Place& place) { return marked(mark, place, &ValueFlow::Marks::sinks); }
  void cut(Index rule, Id vertex) { flow_.marks[rule].cuts.push_back(vertex); }

  const Texts& texts() const { return texts_; }

 private:
  /// A stub has the lines of its call, but is a function of its own.
  Place place_within(const Instance& instance, const Place& written);
  Id marked(Index mark, const Place& place, std::vector<Id> ValueFlow::Marks::*list);

  Instances& instances_;
  Texts& texts_;
  ValueFlow& flow_;
  std::unordered_map<Index, Id> variables_, shared_, stores_, loads_;
  std::unordered_map<std::uint64_t, Id> inputs_, outputs_;
  std::map<std::pair<Index, Place>, Id> marks_;
};

}  // namespace sluice::frontend
