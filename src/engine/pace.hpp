#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

namespace sluice {

/// How many tiles to give the next batch. Tiles differ a thousandfold in cost, so a long batch
/// keeps the workers busier; but progress is shown and saved only between batches.
class Pace {
 public:
  /// A batch always has a tile for each worker. With graph shards it has no more, so ranks agree.
  explicit Pace(std::size_t workers) : least_(workers), tiles_(growth * workers) {}

  std::size_t tiles() const { return tiles_; }

  /// Call when a batch of `tiles` has ended.
  void note(std::size_t tiles) {
    const Clock::time_point now = Clock::now();
    const double share = std::chrono::duration<double>(now - std::exchange(start_, now)) / aim;
    tiles_ = std::max(least_, std::size_t(double(tiles) / std::max(share, 1.0 / growth)));
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds aim{1};
  static constexpr std::size_t growth = 8;  // from one batch to the next, at most

  std::size_t least_, tiles_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace sluice
