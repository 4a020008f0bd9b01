#include "graph/local_ids.hpp"

#include <utility>

namespace sluice {

LocalIds::LocalIds(Blocks shards, int own_shard)
    : shards_(std::move(shards)),
      own_(shards_.of(own_shard)),
      owned_(checked_index(own_.size(), "vertices")) {}

Index LocalIds::of_ghost(Slot slot) {
  const auto [found, is_new] = ghost_ids_.try_emplace(slot, checked_index(size(), "vertices"));
  if (is_new) ghosts_.push_back(slot);
  return found->second;
}

}  // namespace sluice
