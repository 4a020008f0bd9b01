#pragma once

#include <algorithm>
#include <vector>

#include "device/loops.hpp"

namespace sluice {

/// Rows that are numbered level by level, so that every edge leads to a later level.
class Levels {
 public:
  enum class Direction { forward, backward };

  Levels() = default;
  /// `starts` has the first row of each level, and then the number of rows.
  explicit Levels(const DeviceArray<Index>& starts) : starts_(starts) {
    const HostArray<Index> rows = on_host(starts);
    first_width_ = rows.size() > 2 ? rows[1] : 0;
    // A crew's meeting takes about as long as this many rows.
    constexpr std::size_t rows_per_meeting = 256;
    const std::size_t wide = std::max(task_length(0, rows_per_meeting, 2 * grain().items_per_task),
                                      2 * grain().team_size);
    for (Index level = 0; level + 1 < rows.size(); ++level) {
      const bool is_wide = rows[level + 1] - rows[level] >= wide;
      if (is_wide || stages_.empty() || stages_.back().is_wide) {
        stages_.push_back({level, level, rows[level], 0, is_wide});
      }
      ++stages_.back().end_level;
      stages_.back().rows += rows[level + 1] - rows[level];
    }
  }

  const DeviceArray<Index>& starts() const { return starts_; }

  /// The rows of the first level, unless it is the only one.
  Index first_width() const { return first_width_; }

  /// Calls `body(row)` for every row, after the calls for all earlier or all later levels.
  template <class Body>
  void for_each_row(const char* label, Direction direction, const Body& body) const {
    const bool forward = direction == Direction::forward;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      const Stage stage = stages_[forward ? i : stages_.size() - 1 - i];
      if (stage.is_wide) {
        for_each(label, stage.rows, Wide<Body>{body, stage.first_row});
      } else if (grain().team_size == 1) {
        run_tasks(label, 1, Alone<Body>{body, stage, forward});
      } else {
        Crew::at_work().lead([&] {
          launch_teams(label, 1, grain().team_size, Narrow<Body>{body, starts_, stage, forward});
        });
      }
    }
  }

  /// One launch. A wide level has one to itself, and narrow ones in a row share a team.
  struct Stage {
    Index first_level, end_level, first_row, rows;
    bool is_wide;
  };

  template <class Body>
  struct Wide {
    KOKKOS_FUNCTION void operator()(Index i) const { body(first_row + i); }
    Body body;
    Index first_row;
  };

  template <class Body>
  struct Alone {
    KOKKOS_FUNCTION void operator()(std::size_t /*task*/) const {
      for (Index i = 0; i < stage.rows; ++i)
        body(stage.first_row + (forward ? i : stage.rows - 1 - i));
    }
    Body body;
    Stage stage;
    bool forward;
  };

  template <class Body>
  struct Narrow {
    KOKKOS_FUNCTION void operator()(const Teammate& self) const {
      for (Index i = 0; i < stage.end_level - stage.first_level; ++i) {
        const Index level = forward ? stage.first_level + i : stage.end_level - 1 - i;
        for (Index row = starts(level) + self.rank(); row < starts(level + 1); row += self.size()) {
          body(row);
        }
        self.wait();
      }
    }
    Body body;
    DeviceArray<Index> starts;
    Stage stage;
    bool forward;
  };

 private:
  DeviceArray<Index> starts_;
  Index first_width_ = 0;
  std::vector<Stage> stages_;
};

}  // namespace sluice
