#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/names.hpp"
#include "sluice/queries.hpp"

namespace sluice {

/// Makes queries of rows that each give a query one seed. The queries keep their first-seen order.
///
/// All the rows of one name meet on the rank that its hash picks. That rank joins them, and sends
/// the query on to the rank whose stretch of the lines has its first row.
class QueryRows {
 public:
  enum class Holders : std::uint8_t { rank_0, all_ranks };

  QueryRows(Communicator ranks, Holders holders);

  /// Collective. `seeds[i]` belongs to the query `names[i]`, and stands on `lines[i]`. Lines ascend
  /// from call to call, and within a call with the rank.
  void add(const Names& names, std::span<const VertexId> seeds,
           std::span<const std::uint64_t> lines);

  /// Collective. Each holder gets about the same number of queries.
  Queries join() &&;

 private:
  Communicator ranks_;
  int holders_;
  Names names_;
  std::vector<VertexId> seeds_;
  std::vector<std::uint64_t> lines_;  // only if there are several holders
};

}  // namespace sluice
