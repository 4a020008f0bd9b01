// Going back over a search that has stopped.
#pragma once

#include <functional>
#include <vector>

#include "verify/paths/path_search.hpp"

namespace sluice::verify {

/// One way to come to a context and an end: a final path, and then an arc or a matched call.
struct LastHop {
  Path before;
  Index arc = no_index;
  Path inside{};
  Index arc_back = no_index;

  bool is_matched_call() const { return arc_back != no_index; }
};

class LastHops {
 public:
  /// `search` outlives it, and takes no more paths.
  explicit LastHops(const PathSearch& search) : search_(search), calls_(search.calls()) {}

  using Visit = std::function<void(const LastHop&)>;
  /// Every way, whether it is a shortest one or not.
  void for_each(Path path, const Visit& visit);

 private:
  void undo_arc(Index context, Index number, const Arc& arc, const Visit& visit) const;
  /// `returns` ascend, and have one site.
  void undo_calls(Index context, std::span<const SitedArc> returns, const Visit& visit) const;

  const PathSearch& search_;
  std::vector<SitedArc> calls_;
  std::vector<SitedArc> returns_;  // into the end of the latest path
};

}  // namespace sluice::verify
