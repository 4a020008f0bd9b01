// Queries are solved a wave at a time. Every rank knows the whole of the present wave, so all reach
// the same decisions about it with no messages, and none needs room for all the queries.
#pragma once

#include <cstdint>
#include <span>

#include "engine/engine.hpp"
#include "plan/wave_bytes.hpp"
#include "sluice/queries.hpp"

namespace sluice {

struct Wave {
  /// Those of a query of the wave, without its barriers.
  std::span<const Slot> seeds_of(Index query) const {
    return {seeds.data() + starts[query], seeds.data() + starts[query + 1]};
  }

  HubSet hubs_of(Index query) const { return hubs.empty() ? 0 : hubs[query]; }

  Range queries;
  Buffer<std::uint64_t> starts;  ///< by query, and one more
  Buffer<Slot> seeds;
  Buffer<std::uint64_t> places;  ///< by seed: in the forest, of its two starts
  Buffer<HubSet> hubs;           ///< by query, if there are hubs: those that it is known to reach
};

/// The queries of one solve, spread over the ranks as the caller gave them.
class QuerySource {
 public:
  /// Collective.
  QuerySource(const Engine& engine, const Queries& own);

  const Blocks& holders() const { return holders_; }
  std::uint64_t wave_count() const;
  /// Collective.
  Wave wave(std::uint64_t number) const;

 private:
  const Engine& engine_;
  const Queries& own_;
  Blocks holders_;
};

}  // namespace sluice
