#include "reduce/packet_sum.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"

namespace sluice::reduce {

PacketSum::PacketSum(Communicator ranks, Sum method, std::size_t columns)
    : ranks_(std::move(ranks)), method_(method), states_(columns) {}

void PacketSum::fold(std::span<const Partial> partials) {
  with_method(method_, [&](auto method) {
    for (const Partial& partial : partials) {
      reduce::add<method.value>(states_[partial.column], partial.state);
    }
  });
}

void PacketSum::add(std::span<const Partial> packet) {
  if (method_ == Sum::fast || ranks_.size() == 1) return fold(packet);

  const Parcels<Partial> packets = gather(ranks_, packet);
  std::vector<std::span<const Partial>> chunks;
  for (auto begin = packets.items.begin(); begin != packets.items.end();) {
    const auto end = std::find_if(begin, packets.items.end(),
                                  [&](const Partial& next) { return next.chunk != begin->chunk; });
    chunks.emplace_back(std::exchange(begin, end), end);
  }
  std::sort(chunks.begin(), chunks.end(),
            [](const auto& a, const auto& b) { return a.front().chunk < b.front().chunk; });
  for (const std::span<const Partial> chunk : chunks) fold(chunk);
}

std::vector<double> PacketSum::finish() const {
  std::vector<double> sums(states_.size());
  std::transform(states_.begin(), states_.end(), sums.begin(),
                 [&](const State& state) { return reduce::finish(method_, state); });
  if (method_ != Sum::fast) return broadcast<double>(ranks_, sums);
  sum_over(ranks_, sums);
  return sums;
}

}  // namespace sluice::reduce
