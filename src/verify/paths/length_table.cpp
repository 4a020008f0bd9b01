#include "verify/paths/length_table.hpp"

#include "verify/paths/search_limit.hpp"

namespace sluice::verify {

Index LengthTable::number(std::uint64_t long_length) {
  const auto unused = static_cast<Index>(short_lengths + long_lengths_.size());
  if (unused == final_bit - 1) refuse_search();
  if (long_length != uncountable) {
    const auto [known, is_new] = codes_.try_emplace(long_length, unused);
    if (!is_new) return known->second;
  }
  long_lengths_.push_back(long_length);
  return unused;
}

void LengthTable::add_rows(Index count) {
  while (rows_.size() < count) rows_.emplace_back(static_cast<Index>(rows_.size()));
}

}  // namespace sluice::verify
