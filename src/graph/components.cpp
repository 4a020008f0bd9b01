// Tarjan's algorithm in the form of Pearce ("A space-efficient algorithm for finding strongly
// connected components", 2016), with an explicit stack, so that depth costs no call frames.
//
// One number per node serves twice. While the node is open, it is the earliest visit that the node
// is known to reach, counted up from 1. Once closed, it is its component, counted down from the
// number of nodes. Visit numbers are handed back on closing, so the two ranges never cross.
#include "graph/components.hpp"

namespace sluice {

Components find_components(const Csr<>& successors) {
  return find_components(successors.starts, successors.items, 0);
}

Components find_components(std::span<const Index> starts, std::span<const Index> items,
                           Index first) {
  struct Frame {
    Index node, next_edge, visit;
  };
  const auto nodes = static_cast<Index>(starts.size() - 1);
  std::vector<Index> number(nodes, 0);
  std::vector<Frame> path;
  std::vector<Index> waiting;  // finished nodes whose component is still open
  Index next_visit = 1;
  Index next_component = nodes;

  const auto open = [&](Index node) {
    number[node] = next_visit;
    path.push_back({node, starts[node], next_visit++});
  };
  const auto close = [&](const Frame& root) {
    for (; !waiting.empty() && number[waiting.back()] >= root.visit; waiting.pop_back()) {
      number[waiting.back()] = next_component;
    }
    number[root.node] = next_component--;
    next_visit = root.visit;
  };

  for (Index start = 0; start < nodes; ++start) {
    if (number[start] == 0) open(start);
    while (!path.empty()) {
      Frame& top = path.back();
      if (top.next_edge == starts[top.node + 1]) {
        number[top.node] == top.visit ? close(top) : waiting.push_back(top.node);
        path.pop_back();
      } else if (const Index next = items[top.next_edge] - first; number[next] == 0) {
        open(next);  // this edge is looked at again when `next` is finished
      } else {
        if (number[next] < number[top.node]) number[top.node] = number[next];
        ++top.next_edge;
      }
    }
  }
  for (Index& component : number) component -= next_component + 1;
  return {nodes - next_component, std::move(number)};
}

}  // namespace sluice
