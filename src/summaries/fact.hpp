#pragma once

#include "support/bits.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Says that up to 64 entries reach a node at their own level. An *entry* is the gate that a call
/// leads to. Entries are numbered over all shards, and entry e is bit e % 64 of group e / 64.
struct Fact {
  Index node, group;
  Word entries;
};

}  // namespace sluice
