// How a lone thread takes a step of a sweep. Following an edge is a chain of cache misses: the
// row's start, its successor, that one's page and its cell. So each link of the chain is done for
// many rows at once, and asks for the memory of the next link ahead of time.
#pragma once

#include "kernels/sweep.hpp"

namespace sluice {

/// A template, so that a GPU's compiler, which has no use for it, never compiles it.
template <class Worker>
class SoloSteps {
 public:
  explicit SoloSteps(const Sweep<Worker>& sweep) : sweep_(sweep) {}

  /// Visits dirty rows from `first_block` on, and before the row `end`.
  void take(Index first_block, Index end) {
    const std::size_t rows = visit_rows(first_block, end);
    const DeviceCsr<>& successors = sweep_.terrain.graph.successors;
    std::size_t busy = 0;
    for (std::size_t i = 0; i < rows; ++i) {
      const DeviceRow<Index> edges = successors.row(changes_[i].row);
      __builtin_prefetch(edges.first);
      busy_[busy] = {edges, changes_[i].set, changes_[i].hold};
      busy += edges.size() > 0 ? 1 : 0;
    }
    if (sweep_.terrain.marked.rows.size() > 0) mark_members(rows);

    std::size_t news = 0;
    for (std::size_t i = 0; i < busy; ++i) {
      for (const Index row : busy_[i].edges) {
        __builtin_prefetch(&sweep_.frontier.directory[row / word_bits]);
        changes_[news++] = {row, busy_[i].set, busy_[i].hold};
        if (news == room) tell(std::exchange(news, 0));
      }
    }
    tell(news);
  }

 private:
  static constexpr std::size_t room = 256;

  /// A row that has something to tell its successors.
  struct Busy {
    DeviceRow<Index> edges;
    Index set, hold;
  };

  /// Fills `changes_`, and returns their number.
  std::size_t visit_rows(Index block, Index end) {
    const Frontier& frontier = sweep_.frontier;
    std::size_t count = 0;
    for (; count + word_bits <= room && block <= (end - 1) / word_bits;
         block = frontier.agenda.next(block + 1)) {
      const Index page = frontier.directory[block];
      for_each_bit(frontier.take_dirty(sweep_.self, page, block, end), [&](int bit) {
        const Index row = block * word_bits + bit;
        __builtin_prefetch(&sweep_.terrain.graph.successors.starts(row));
        changes_[count] = sweep_.visit(page, row);
        count += changes_[count].is_news() ? 1 : 0;
      });
    }
    return count;
  }

  void mark_members(std::size_t count) const {
    const DeviceCsr<>& members = sweep_.terrain.marked.by_row;
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(members.row(changes_[i].row).first);
    for (std::size_t i = 0; i < count; ++i) sweep_.mark_members(changes_[i], 0, 1);
  }

  /// The first `count` of `changes_` are now news for their rows.
  void tell(std::size_t count) {
    const Frontier& frontier = sweep_.frontier;
    for (std::size_t i = 0; i < count; ++i) {
      pages_[i] = frontier.page_for(sweep_.self, changes_[i].row);
      __builtin_prefetch(&frontier.pages[pages_[i]], 1);
      __builtin_prefetch(&frontier.cell(pages_[i], changes_[i].row), 1);
    }
    for (std::size_t i = 0; i < count; ++i) sweep_.tell(pages_[i], changes_[i]);
  }

  const Sweep<Worker>& sweep_;
  Change changes_[room];
  Busy busy_[room];
  Index pages_[room];
};

}  // namespace sluice
