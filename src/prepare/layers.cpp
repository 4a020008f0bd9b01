#include "prepare/layers.hpp"

#include "support/release.hpp"

namespace sluice {

Index count_layers(Matching matching, bool has_jumps) {
  const bool can_rise =
      matching == Matching::partially_balanced || (matching == Matching::realizable && has_jumps);
  return can_rise ? 2 : 1;
}

LayeredGraph make_layers(Shard& shard, std::vector<Finding> summaries, Matching matching,
                         Index layers) {
  const bool can_rise = layers > 1;
  const Index rising = 0;
  const Index sinking = layers - 1;

  const Index nodes = checked_index(std::uint64_t{shard.vertices.size()} * layers, "nodes");
  Csr<> successors = make_csr(nodes, [&](auto emit) {
    const auto copy = [&](const auto& arcs, Index from_layer, Index to_layer) {
      for (const auto& arc : arcs) emit(arc.from * layers + from_layer, arc.to * layers + to_layer);
    };
    for (Index vertex = 0; can_rise && vertex < shard.vertices.owned(); ++vertex) {
      emit(vertex * layers + rising, vertex * layers + sinking);
    }
    const auto in_each_layer = [&](Index from, Index to) {
      for (Index layer = 0; layer < layers; ++layer)
        emit(from * layers + layer, to * layers + layer);
    };
    for (const auto [from, to] : shard.flows) in_each_layer(from, to);
    for (const Finding& summary : summaries) {
      summary.for_each_target([&](Index to) { in_each_layer(summary.vertex, to); });
    }
    if (matching == Matching::same_level) return;
    copy(shard.calls, sinking, sinking);
    copy(shard.jumps, sinking, rising);
    if (can_rise || matching == Matching::any) copy(shard.returns, rising, rising);
  });
  release(shard.flows);
  release(shard.jumps);
  release(shard.calls);
  release(shard.returns);
  return {layers, matching == Matching::realizable ? sinking : rising, std::move(successors)};
}

}  // namespace sluice
