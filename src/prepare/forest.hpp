// A row reaches all that its successors do. So in a forest where a row's parent is the successor
// that seems to reach the most, neighbours in pre-order reach much the same, and mostly more and
// more. The largest subtree comes first: the order then goes down a long path and back, rather than
// stepping aside at each row.
#pragma once

#include "prepare/query_order.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// Sets `order.places` and `order.starts`. Queries start in the rising layer too if `may_rise`.
void order_rows(const Condensed& condensed, const LayerNodes& nodes, const RowNumbers& rows,
                bool may_rise, QueryOrder& order);

/// What that takes at its peak, beside its arguments and its result.
inline double forest_bytes(double rows) {
  return DeviceCsr<>::bytes(rows, rows) + 3 * sizeof(Index) * rows;
}

}  // namespace sluice
