// Finished queries in a journal: each as its number, and then its row of the WaveTable.
#pragma once

#include <vector>

#include "engine/wave_table.hpp"

namespace sluice {

/// Collective. Fills in, on rank 0, the rows that earlier runs finished, and tells every rank which
/// queries of the wave those are.
std::vector<char> load_queries(const Engine& engine, Range wave, WaveTable& table);

/// Collective over the sharers, once they have filled in the batch. Each batch is saved as it ends,
/// so query shards never wait for each other.
void save_queries(const Engine& engine, Range wave, const Batches& batches, const Batch& batch,
                  WaveTable& table);

}  // namespace sluice
