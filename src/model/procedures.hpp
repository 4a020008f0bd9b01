// An IFDS problem's rows, grouped by procedure and spread over the ranks by its name.
//
// A call and its bindings go to the callee as well as the caller. So each procedure can be checked
// and exploded on its own: the edges into and out of a callee are the callee's to make.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "model/fact_row.hpp"
#include "model/name_interner.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// A row whose names are numbered. The numbers are one rank's own, and their order means nothing.
using NumberedRow = BasicFactRow<Index>;
using NumberedRows = std::span<const NumberedRow>;

/// The rows whose `column` is `value`, of rows that are sorted by that column.
template <class Value>
NumberedRows where(NumberedRows rows, Value NumberedRow::*column, Value value) {
  const auto begin = std::partition_point(
      rows.begin(), rows.end(), [&](const NumberedRow& row) { return row.*column < value; });
  const auto end = std::partition_point(
      begin, rows.end(), [&](const NumberedRow& row) { return row.*column == value; });
  return {begin, end};
}

/// All that is known of one procedure. Of equal rows only the first is kept.
struct Procedure {
  Index name = 0;
  NumberedRows rows;      ///< that it is the `proc` of, sorted by table, block and `to`
  NumberedRows incoming;  ///< that it is the `callee` of, sorted by table, proc and block

  NumberedRows own(FactTable table) const { return where(rows, &NumberedRow::table, table); }
  NumberedRows own(FactTable table, Index block) const {
    return where(own(table), &NumberedRow::block, block);
  }
  NumberedRows from_callers(FactTable table) const {
    return where(incoming, &NumberedRow::table, table);
  }
  /// Those that are about the same call as `row`.
  NumberedRows from_caller(FactTable table, const NumberedRow& row) const {
    return where(where(from_callers(table), &NumberedRow::proc, row.proc), &NumberedRow::block,
                 row.block);
  }
  bool is_external() const { return own(FactTable::entry).empty(); }
};

class Procedures {
 public:
  /// The numbers of the empty name and of `zero_fact`.
  static constexpr Index unused = 0, zero = 1;

  explicit Procedures(Communicator ranks);

  /// Any rank may add any row.
  void add(const FactRow& row);
  /// Collective. Delivers the rows added since the last call.
  void exchange();
  /// Call it once, after the last exchange.
  void group();

  /// Visits this rank's procedures, external ones included.
  void for_each(const std::function<void(const Procedure&)>& visit) const;
  std::string_view name(Index number) const { return names_.names()[number]; }
  FactRow named(const NumberedRow& row) const;

 private:
  struct Origin {
    std::uint64_t table, line;
  };
  struct Outbox {
    Names names;  // five for each row
    std::vector<Origin> origins;
  };
  int owner(std::string_view procedure) const;
  void send(const FactRow& row, int rank);
  void keep(const FactRow& row);

  Communicator ranks_;
  std::vector<Outbox> outboxes_;
  NameInterner names_;
  std::vector<NumberedRow> rows_, incoming_;
};

}  // namespace sluice
