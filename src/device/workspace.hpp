// Room for the short-lived arrays of a solve. Allocating on a GPU is slow and stops all its work,
// so a Solver that serves many small batches should never have to.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "support/kokkos.hpp"

namespace sluice {

class Workspace {
 public:
  /// Enough for the arrays of some 8,000 queries, and for more of them than are ever alive at once.
  static constexpr std::size_t block_bytes = 128 << 10, blocks = 32;

  /// A block is free again once all copies of its view have gone.
  using Block = DeviceView<double>;

  /// While this lives, allocate() takes small arrays from the workspace.
  class InUse {
   public:
    explicit InUse(const Workspace& workspace) : before_(std::exchange(in_use_, &workspace)) {}
    ~InUse() { in_use_ = before_; }
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;

   private:
    const Workspace* before_;
  };

  /// Nothing if no workspace is in use, or if it has no such room.
  static std::optional<Block> take(std::size_t bytes) {
    if (in_use_ == nullptr || bytes > block_bytes) return std::nullopt;
    for (const Block& block : in_use_->blocks_) {
      if (block.use_count() == 1) return block;
    }
    return std::nullopt;
  }

  /// `allocate(count)` gives a view of so many doubles.
  template <class Allocate>
  explicit Workspace(Allocate allocate) {
    while (blocks_.size() < blocks) blocks_.push_back(allocate(block_bytes / sizeof(double)));
  }

 private:
  static inline thread_local const Workspace* in_use_ = nullptr;

  std::vector<Block> blocks_;
};

}  // namespace sluice
