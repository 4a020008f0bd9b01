#pragma once

#include "kernels/frontier.hpp"

namespace sluice {

/// Schedule::batches, with one thread for each tile. Passes on the bits of dirty inner rows until
/// none is dirty, and leaves the ghost rows that changed dirty.
void push_tiles(const Frontier& frontier, const DeviceCsr& successors);

}  // namespace sluice
