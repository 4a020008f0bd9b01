// With graph shards, each shard sums some of a query's chunks. The first shard adds them all in the
// order of their numbers, as docs/sums.md requires.
#pragma once

#include "kernels/score.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// Collective over the sharers. Adds the chunks that the first `workers` have kept in their last
/// step to the first shard's totals. Only the sums that have a term travel.
void fold_kept_chunks(const Communicator& sharers, const Scoring& scoring, Index workers);

/// What that takes at most on the first shard, if each shard keeps so many `chunks`.
double chunk_packet_bytes(double chunks, double slices, double shards);

}  // namespace sluice
