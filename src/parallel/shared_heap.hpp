// Says where arrays lie in a SharedRegion. Each rank of a crew keeps its own copy of these books.
// They agree with no messages, because all take and free the same sizes in the same order.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "parallel/blocks.hpp"

namespace sluice {

class SharedHeap {
 public:
  SharedHeap(std::size_t bytes, std::size_t page_bytes);

  /// The lowest gap that fits. Throws std::bad_alloc if there is none.
  Range take(std::size_t bytes);
  void free(Range block);

  /// The pages of a block that have no memory. They count as having it from now on.
  std::vector<std::size_t> commit(Range block);
  /// Up to `most` pages that have memory and hold no block, from the highest. They count as having
  /// none from now on.
  std::vector<std::size_t> discard(std::size_t most);

 private:
  std::size_t page_bytes_;
  std::map<std::size_t, std::size_t> gaps_;  // their ends, by their beginnings
  std::vector<bool> has_memory_;             // by page
};

}  // namespace sluice
