// Queries are solved a wave at a time. Every crew knows the whole of the present wave, so all reach
// the same decisions about it with no messages, and none needs room for all the queries.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/engine.hpp"
#include "sluice/queries.hpp"

namespace sluice {

struct WaveArrays;

struct Wave {
  Range queries;
  std::shared_ptr<const WaveArrays> arrays;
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
