#include "reduce/column_sums.hpp"

namespace sluice::reduce {

std::vector<Terms> columns_of(std::span<const double> rows, std::size_t columns) {
  std::vector<Terms> terms(columns);
  for (std::size_t column = 0; column < columns && !rows.empty(); ++column) {
    terms[column].x = {&rows[column], rows.size() / columns, columns};
  }
  return terms;
}

std::vector<double> column_sums(const Communicator& ranks, std::span<const double> own_rows,
                                std::size_t columns, const SumOptions& options) {
  if (columns == 0) return {};
  return all_reduce(ranks, HostProcessor(1), columns_of(own_rows, columns),
                    {options.method, options.chunk});
}

}  // namespace sluice::reduce
