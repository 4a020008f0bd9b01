#include "kernels/sliced_terms.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sluice {
namespace {

SlicedTerms slice_exactly(const Communicator& sharers, std::span<const Index> rows,
                          std::span<const double> weights, std::size_t channels) {
  std::vector<reduce::Terms> columns(channels);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    columns[channel].x = {weights.data() + channel * rows.size(), rows.size()};
  }
  const auto for_each_term = [&](const reduce::Slice& slice, auto visit) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double weight = columns[slice.column].x[i];
      if (slice.overlaps(reduce::Scaled::of_bits(reduce::bits_of(weight)))) visit(rows[i], weight);
    }
  };

  SlicedTerms terms;
  std::size_t total = 0;
  for (const reduce::Slice& slice : reduce::slice_columns(sharers, columns)) {
    const std::size_t first = total;
    for_each_term(slice, [&](Index /*row*/, double /*weight*/) { ++total; });
    terms.lists.push_back({slice, first, first, total - first});
  }
  terms.rows.reserve(total);
  terms.weights.reserve(total);
  for (const TermList& list : terms.lists) {
    for_each_term(list.slice, [&](Index row, double weight) {
      terms.rows.push_back(row);
      terms.weights.push_back(weight);
    });
  }
  return terms;
}

}  // namespace

std::vector<reduce::Slice> SlicedTerms::slices() const {
  std::vector<reduce::Slice> all(lists.size());
  std::transform(lists.begin(), lists.end(), all.begin(),
                 [](const TermList& list) { return list.slice; });
  return all;
}

std::size_t SlicedTerms::longest_list() const {
  std::size_t longest = 0;
  for (const TermList& list : lists) longest = std::max(longest, list.size);
  return longest;
}

SlicedTerms slice_terms(const Communicator& sharers, std::vector<Index> rows,
                        std::vector<double> weights, std::size_t channels, Sum method) {
  if (method == Sum::exact) {  // and frees the originals before anything is uploaded
    return slice_exactly(sharers, std::exchange(rows, {}), std::exchange(weights, {}), channels);
  }
  SlicedTerms terms{{}, std::move(rows), std::move(weights)};
  for (std::size_t channel = 0; channel < channels; ++channel) {
    terms.lists.push_back({{channel, 0, 0}, 0, channel * terms.rows.size(), terms.rows.size()});
  }
  return terms;
}

}  // namespace sluice
