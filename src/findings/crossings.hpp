// The calls and returns that bring input to sinks, as docs/report.md defines them. Where a path
// must be plain, it passes no hidden parameter or result, since an unrelated edit can change which
// globals have them. In a large program most sinks have much of the graph behind them, so one
// search serves many sinks, with a bit for each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "findings/input_reach.hpp"

namespace sluice::findings {

using SinkSet = std::uint64_t;
inline constexpr std::size_t most_sinks_in_set = 64;

/// A call or a return, and the sinks for which it makes each kind of caller.
struct Crossing {
  verify::Arc arc;
  SinkSet direct, storing;
};

class CrossingFinder {
 public:
  /// `part` and `map` outlive it.
  CrossingFinder(const GraphPart& part, const SourceMap& map, std::span<const Source> sources,
                 const Analysis& analysis);

  /// Each of `sinks` lists its copies. One edge may stand for others of its site and callee.
  std::vector<Crossing> towards(std::span<const std::span<const VertexId>> sinks) const;

 private:
  using SinksByVertex = std::vector<SinkSet>;

  /// Where a plain (M | unmatched)* to `ends` starts.
  SinksByVertex plainly_to(const SinksByVertex& ends, EdgeKind unmatched) const;
  /// Where any path to `ends` starts.
  SinksByVertex leading_to(const SinksByVertex& ends) const;
  /// Where input goes into a global that is read by the last segment of a path, which ends with
  /// `descent`.
  SinksByVertex stores_for(const SinksByVertex& descent) const;

  const GraphPart& part_;
  const SourceMap& map_;
  const verify::SearchGraph& graph_ = part_.graph;
  InputReach reach_;
};

/// The end of a call or a return that is in the callee.
inline Index inside_of(const verify::Arc& arc) {
  return arc.kind == EdgeKind::call ? arc.to : arc.from;
}

}  // namespace sluice::findings
