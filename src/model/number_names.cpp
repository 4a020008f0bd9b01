// A sample sort: ranks choose splitters from a regular sample of their sorted names, and send each
// name to the rank between whose splitters it falls.
#include "model/number_names.hpp"

#include <utility>

#include "model/name_exchange.hpp"
#include "model/name_groups.hpp"
#include "model/name_search.hpp"
#include "model/pack_names.hpp"
#include "support/release.hpp"

namespace sluice {
namespace {

constexpr std::size_t samples_per_rank = 64;

Names one_of_each(const Names& names, const NameGroups& groups) {
  return pack_names(groups.size(), [&](std::uint64_t group) { return names[groups[group][0]]; });
}

/// The stretch of this rank's sorted names that goes to each rank.
std::vector<Range> choose_stretches(const Communicator& ranks, const Names& sorted) {
  const std::uint64_t stride = 1 + sum_over(ranks, sorted.size()) / samples_per_rank / ranks.size();
  Names sample;
  // The ranks' names may be spread alike, so each starts its sample at another place.
  for (std::size_t i = stride * ranks.rank() / ranks.size(); i < sorted.size(); i += stride) {
    sample.push_back(sorted[i]);
  }
  sample = all_gather(ranks, sample);
  sample = one_of_each(sample, NameGroups(sample));

  std::vector<Range> stretches;
  std::uint64_t begin = 0;
  for (int rank = 1; rank <= ranks.size(); ++rank) {
    const std::size_t splitter = sample.size() * rank / ranks.size();
    const std::uint64_t end =
        splitter < sample.size() ? count_before(sorted, sample[splitter]) : sorted.size();
    stretches.push_back({std::exchange(begin, end), end});
  }
  return stretches;
}

}  // namespace

NumberedNames number_names(const Communicator& ranks, Names sorted) {
  if (ranks.size() == 1) return {NameTable(ranks, std::move(sorted)), {}};

  NameParcels received = all_to_all(ranks, sorted, choose_stretches(ranks, sorted));
  release(sorted);
  const NameGroups groups(received.names);
  NameTable table(ranks, one_of_each(received.names, groups));
  release(received.names);

  Parcels<std::uint64_t> ids{std::vector<std::uint64_t>(received.starts.back()), received.starts};
  const std::uint64_t first_id = table.own_ids().begin;
  for_each_index(groups.size(), [&](std::uint64_t group) {
    for (const Index place : groups[group]) ids.items[place] = first_id + group;
  });
  return {std::move(table), all_to_all(ranks, ids.spans()).items};
}

}  // namespace sluice
