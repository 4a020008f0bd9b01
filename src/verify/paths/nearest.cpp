#include "verify/paths/nearest.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "verify/paths/retrace.hpp"

namespace sluice::verify {
namespace {

/// The nearest origins that have reached each goal so far.
class Arrivals {
 public:
  Arrivals(std::span<const Index> goals, const Origins& origins, Index count, Groups groups)
      : count_(std::min<std::size_t>(count, origins.size())), groups_(groups) {
    std::uint8_t all_groups = 0;
    for (std::size_t origin = 0; origin < groups.size(); ++origin) {
      if (!origins[origin].empty()) all_groups |= groups[origin];
    }
    for (const Index goal : goals) at_[goal].missing_groups = all_groups;
    missing_ = (count_ + std::popcount(all_groups)) * at_.size();
  }

  bool are_complete() const { return missing_ == 0; }
  const std::vector<Path>& at(Index goal) const { return at_.at(goal).paths; }

  /// `path` is outer and final, and no shorter than those before it with the same end.
  void record(const PathSearch& search, Path path) {
    const auto found = at_.find(path.end);
    if (found == at_.end()) return;
    Goal& goal = found->second;
    const Index origin = path.context / 2;
    const bool is_near = goal.paths.size() < count_;
    const bool is_first = !groups_.empty() && (goal.missing_groups & groups_[origin]) != 0;
    const auto is_same = [&](Path earlier) { return earlier.context / 2 == origin; };
    if ((!is_near && !is_first) || std::ranges::any_of(goal.paths, is_same)) return;
    const Path rival{outer_context(origin, may_return), path.end};
    if (const auto known = search.find(rival);
        known.was_offered() && known.length == search.find(path).length) {
      path = rival;
    }
    goal.paths.push_back(path);
    if (is_near) --missing_;
    if (!is_first) return;
    goal.missing_groups ^= groups_[origin];
    --missing_;
  }

 private:
  struct Goal {
    std::vector<Path> paths;
    std::uint8_t missing_groups = 0;
  };

  std::size_t count_, missing_;
  Groups groups_;
  std::unordered_map<Index, Goal> at_;
};

}  // namespace

Nearest find_nearest(const SearchGraph& graph, Distances& distances, Matching matching,
                     const Origins& origins, std::span<const Index> goals, Index count, Tolls tolls,
                     Groups groups) {
  return search_from_both_ends(distances, [&](std::uint64_t steps) -> std::optional<Nearest> {
    PathSearch search(graph, distances, matching, origins, count, tolls, groups);
    Arrivals arrivals(goals, origins, count, groups);
    while (!arrivals.are_complete()) {
      if (search.steps() > steps) return std::nullopt;
      const std::optional<Path> path = search.take();
      if (!path) break;
      if (search.is_outer(path->context)) arrivals.record(search, *path);
    }
    Nearest found;
    Retracer retracer(search, found.paths);
    for (const Index goal : goals) {
      std::vector<Index>& own = found.by_goal.emplace_back();
      for (const Path path : arrivals.at(goal)) own.push_back(retracer.add(path));
    }
    return found;
  });
}

}  // namespace sluice::verify
