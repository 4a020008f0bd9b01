#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sluice/audit.hpp"
#include "verify/column_window.hpp"

namespace sluice::verify {

/// Collective. Every rank's discrepancies, in rank order, on every rank.
std::vector<Discrepancy> share(const Communicator& ranks, const std::vector<Discrepancy>& own);

/// How the audit adds terms that a file added with `stored`: `fast` is held to the true sum.
SumOptions reference_sum(SumOptions stored);

/// The totals that are not the sum of the stored scores.
std::vector<Discrepancy> compare_totals(const ResultReader& reader);

/// Compares new answers with a file's, and keeps the first difference of the lowest query.
class Comparison {
 public:
  explicit Comparison(const ResultReader& reader);

  void reached(std::uint64_t query, std::uint64_t count);
  /// For `fast`, the channels are followed by as many sums of error_allowance().
  void scores(std::uint64_t query, std::span<const double> found);
  /// `list` indexes result_layout::lists. One that the file lacks is ignored.
  void members(std::size_t list, std::uint64_t query, std::span<const std::uint64_t> found);

  /// Collective. The first difference on any rank: one, or none.
  std::vector<Discrepancy> first(const Communicator& ranks) const;

 private:
  struct StoredList {
    ColumnWindow<std::uint64_t> offsets, entries;
  };

  bool is_too_late(std::uint64_t query) const { return query >= first_query_; }
  void keep(std::uint64_t query, Discrepancy discrepancy);

  const ResultReader& reader_;
  const ResultHeader& header_;
  ColumnWindow<std::uint64_t> reached_;
  ColumnWindow<double> scores_;
  std::vector<std::optional<StoredList>> lists_;
  std::uint64_t first_query_;  // past the last if there is no difference
  std::vector<Discrepancy> first_;
};

}  // namespace sluice::verify
