#include "witness/grammar.hpp"

#include <algorithm>
#include <utility>

namespace sluice::test {
namespace {

void lower(std::uint64_t& length, std::uint64_t other) { length = std::min(length, other); }

Lengths either(Lengths first, const Lengths& second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t j = 0; j < first.size(); ++j) lower(first[i][j], second[i][j]);
  }
  return first;
}

Lengths then(const Lengths& first, const Lengths& second) {
  Lengths both(first.size(), std::vector(first.size(), no_path));
  for (std::size_t i = 0; i < both.size(); ++i) {
    for (std::size_t k = 0; k < both.size(); ++k) {
      for (std::size_t j = 0; j < both.size(); ++j) lower(both[i][j], first[i][k] + second[k][j]);
    }
  }
  return both;
}

Lengths repeated(Lengths once) {
  for (std::size_t i = 0; i < once.size(); ++i) once[i][i] = 0;
  for (Lengths before; before != once;) before = std::exchange(once, then(once, once));
  return once;
}

Lengths single(const Problem& problem, const std::vector<TestEdge>& edges, EdgeKind kind) {
  Lengths lengths(problem.vertices, std::vector(problem.vertices, no_path));
  for (const TestEdge& edge : edges) {
    if (edge.kind == kind) lengths[edge.from][edge.to] = 1;
  }
  return lengths;
}

Lengths balanced(Lengths lengths, const std::vector<TestEdge>& edges) {
  for (Lengths before; before != lengths;) {
    before = std::exchange(lengths, repeated(lengths));
    for (const TestEdge& call : edges) {
      for (const TestEdge& back : edges) {
        if (call.kind != EdgeKind::call || back.kind != EdgeKind::ret) continue;
        if (call.site != back.site) continue;
        lower(lengths[call.from][back.to], lengths[call.to][back.from] + 2);
      }
    }
  }
  return lengths;
}

}  // namespace

TestEdge oriented(TestEdge edge, bool backward) {
  if (!backward) return edge;
  const EdgeKind kind = edge.kind == EdgeKind::call  ? EdgeKind::ret
                        : edge.kind == EdgeKind::ret ? EdgeKind::call
                                                     : edge.kind;
  return {edge.to, edge.from, kind, edge.site};
}

bool parses(const std::vector<TestEdge>& path, Matching matching) {
  if (matching == Matching::any) return true;
  std::vector<std::uint64_t> stack;
  bool may_climb = matching == Matching::partially_balanced;
  for (const TestEdge& edge : path) {
    if (edge.kind == EdgeKind::call) {
      stack.push_back(edge.site);
    } else if (edge.kind == EdgeKind::jump) {
      if (matching == Matching::same_level) return false;
      stack.clear();
      may_climb = true;
    } else if (edge.kind == EdgeKind::ret) {
      if (stack.empty() ? !may_climb : stack.back() != edge.site) return false;
      if (!stack.empty()) stack.pop_back();
    }
  }
  return matching != Matching::same_level || stack.empty();
}

Lengths least_lengths(const Problem& problem) {
  const Analysis& analysis = problem.analysis;
  const auto barred = [&](VertexId vertex) {
    return std::count(analysis.barriers.begin(), analysis.barriers.end(), vertex) != 0;
  };
  std::vector<TestEdge> edges;
  for (const TestEdge& edge : problem.edges) {
    if (!barred(edge.from) && !barred(edge.to)) edges.push_back(oriented(edge, analysis.backward));
  }
  const Lengths calls = single(problem, edges, EdgeKind::call);
  const Lengths returns = single(problem, edges, EdgeKind::ret);
  const Lengths jumps = single(problem, edges, EdgeKind::jump);
  Lengths lengths = balanced(single(problem, edges, EdgeKind::flow), edges);
  if (analysis.matching == Matching::any) {
    lengths = repeated(either(either(lengths, jumps), either(calls, returns)));
  } else if (analysis.matching != Matching::same_level) {
    const Lengths down = repeated(either(lengths, calls));
    const Lengths up_and_down = then(repeated(either(lengths, returns)), down);
    lengths = then(analysis.matching == Matching::realizable ? down : up_and_down,
                   repeated(then(jumps, up_and_down)));
  }
  for (const VertexId barrier : analysis.barriers) lengths[barrier][barrier] = no_path;
  return lengths;
}

}  // namespace sluice::test
