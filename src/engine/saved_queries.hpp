// Finished queries in a journal: each as its number, and then its row of the JobTable.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/job_table.hpp"

namespace sluice {

/// The queries of a wave that earlier runs finished.
struct SavedQueries {
  std::vector<Index> queries;       ///< of the wave, distinct; on every rank
  std::vector<std::uint64_t> rows;  ///< theirs, on rank 0
};

/// Collective. Finds none if the engine has no journal.
SavedQueries load_queries(const Engine& engine, Range wave);

/// Saves each batch as it ends, so query shards never wait for each other.
class QuerySaver {
 public:
  /// `queries` are those that `batches` was made from.
  QuerySaver(const Engine& engine, Range wave, const Batches& batches,
             std::span<const Index> queries);

  /// Collective over the sharers, once they have filled in the batch.
  void save(const Batch& batch, JobTable& table);

 private:
  const Engine& engine_;
  Range wave_;
  Csr<> queries_of_job_;
  std::vector<std::uint64_t> words_;
};

}  // namespace sluice
