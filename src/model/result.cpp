#include "sluice/result.hpp"

#include <array>

namespace sluice {

void Result::begin(const ResultHeader& new_header) {
  *this = Result();
  header = new_header;
}

void Result::append_names(NameColumn column, const Names& names) {
  const std::array columns{&queries, &hits.names, &sets.names};
  columns.at(static_cast<std::size_t>(column))->append(names);
}

void Result::append_integers(IntegerColumn column, std::span<const std::uint64_t> values) {
  const std::array columns{&reached, &hits.offsets, &hits.entries, &sets.offsets, &sets.entries};
  std::vector<std::uint64_t>& held = *columns.at(static_cast<std::size_t>(column));
  held.insert(held.end(), values.begin(), values.end());
}

void Result::append_scores(std::span<const double> values) {
  scores.insert(scores.end(), values.begin(), values.end());
}

}  // namespace sluice
