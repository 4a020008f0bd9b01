#pragma once

#include <unordered_map>
#include <vector>

#include "graph/placement.hpp"
#include "parallel/blocks.hpp"
#include "support/checked.hpp"

namespace sluice {

/// A shard's 32-bit numbers for vertices: first those that it owns, then ghosts, which stand for
/// vertices of other shards.
class LocalIds {
 public:
  /// A ghost has its slot in a list, and in a node of a hash table with three pointers' overhead.
  static double bytes(double ghosts) {
    return (sizeof(Slot) + sizeof(std::pair<Slot, Index>) + 3 * sizeof(void*)) * ghosts;
  }

  LocalIds(Blocks shards, int own_shard);

  Index owned() const { return owned_; }
  Index size() const { return owned_ + static_cast<Index>(ghosts_.size()); }
  int shard_of(Slot slot) const { return shards_.owner(slot); }
  Slot first_slot() const { return own_.begin; }
  bool owns(Slot slot) const { return own_.contains(slot); }

  /// For a slot of this shard.
  Index of_owned(Slot slot) const { return static_cast<Index>(slot - own_.begin); }
  /// For any slot; adds a ghost if need be.
  Index of(Slot slot) { return owns(slot) ? of_owned(slot) : of_ghost(slot); }
  Slot slot(Index id) const { return id < owned_ ? own_.begin + id : ghosts_[id - owned_]; }

 private:
  Index of_ghost(Slot slot);

  Blocks shards_;
  Range own_;
  Index owned_;
  std::vector<Slot> ghosts_;
  std::unordered_map<Slot, Index> ghost_ids_;
};

}  // namespace sluice
