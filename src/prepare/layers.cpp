#include "prepare/layers.hpp"

#include "parallel/collectives.hpp"
#include "support/release.hpp"

namespace sluice {

LayeredGraph make_layers(const Communicator& sharers, Shard& shard, std::vector<Arc> summaries,
                         Matching matching) {
  const bool has_jumps = sum_over(sharers, shard.jumps.size()) > 0;
  const bool realizable = matching == Matching::realizable;
  const bool can_rise = matching == Matching::partially_balanced || (realizable && has_jumps);
  const Index layers = can_rise ? 2 : 1;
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
    for (Index layer = 0; layer < layers; ++layer) {
      copy(shard.flows, layer, layer);
      copy(summaries, layer, layer);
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
  return {layers, realizable ? sinking : rising, std::move(successors)};
}

}  // namespace sluice
