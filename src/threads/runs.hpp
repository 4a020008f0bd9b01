#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "threads/threads.hpp"

namespace sluice {

/// Calls `visit(run)`, which may change the run, for each run of two or more neighbours that are
/// `tied`. Short runs are visited within tasks. A run that is longer than a whole stretch is
/// visited afterwards, so that loops within `visit` have all the threads.
template <class Item, class Tied, class Visit>
void for_each_run(std::span<Item> items, Tied tied, Visit visit) {
  // A run belongs to the stretch in which it starts. The borders are found before anything changes.
  const Stretches stretches(items.size());
  std::vector<std::size_t> starts(stretches.size() + 1, items.size());
  for (std::size_t stretch = 0, at = 0; stretch < stretches.size(); ++stretch) {
    at = std::max(at, stretches[stretch].begin);
    while (at > 0 && at < items.size() && tied(items[at - 1], items[at])) ++at;
    starts[stretch] = at;
  }

  std::vector<std::span<Item>> long_runs(stretches.size());
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    const std::size_t longest = stretches[stretch].size();
    Item* const last = items.data() + starts[stretch + 1];
    for (Item *begin = items.data() + starts[stretch], *end = begin; begin != last; begin = end) {
      for (++end; end != last && tied(*begin, *end);) ++end;
      const std::span<Item> run(begin, end);
      if (run.size() > longest) {
        long_runs[stretch] = run;
      } else if (run.size() > 1) {
        visit(run);
      }
    }
  });
  for (const std::span<Item> run : long_runs) {
    if (!run.empty()) visit(run);
  }
}

}  // namespace sluice
