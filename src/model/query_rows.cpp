#include "model/query_rows.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "model/name_exchange.hpp"
#include "model/name_groups.hpp"
#include "model/pack_names.hpp"
#include "parallel/routing.hpp"
#include "threads/radix_sort.hpp"

namespace sluice {
namespace {

/// The queries `name_at(i)`, each with the seeds `seeds_at(i)`, for `i` below `count`.
template <class NameAt, class SeedsAt>
Queries pack_queries(std::uint64_t count, NameAt name_at, SeedsAt seeds_at) {
  Buffer<std::uint64_t> starts = starts_of(count, [&](auto i) { return seeds_at(i).size(); });
  Buffer<VertexId> seeds(starts.back());
  for_each_index(count, [&](std::uint64_t i) {
    const std::span<const VertexId> own = seeds_at(i);
    std::copy(own.begin(), own.end(), seeds.data() + starts[i]);
  });
  return Queries::packed(pack_names(count, name_at), std::move(starts), std::move(seeds));
}

/// The rows of one query, as a group of names.
struct RowGroup {
  Index first_row, group;
};

Buffer<RowGroup> in_first_seen_order(const NameGroups& groups) {
  Buffer<RowGroup> order(groups.size());
  for_each_index(order.size(), [&](std::uint64_t group) {
    order[group] = {groups[group].front(), static_cast<Index>(group)};
  });
  radix_sort(order, [](const RowGroup& query) { return query.first_row; });
  return order;
}

Queries join_seeds(const Names& names, std::span<const VertexId> seeds, const NameGroups& groups,
                   std::span<const RowGroup> order) {
  // Each query's seeds are sorted where they have room with their repeats, and are then packed.
  const auto rows_of = [&](std::uint64_t query) { return groups[order[query].group]; };
  const auto room = starts_of(order.size(), [&](auto query) { return rows_of(query).size(); });
  Buffer<VertexId> given(seeds.size());
  Buffer<Index> counts(order.size());
  for_each_index(order.size(), [&](std::uint64_t query) {
    VertexId *const begin = &given[room[query]], *end = begin;
    for (const Index row : rows_of(query)) *end++ = seeds[row];
    std::sort(begin, end);
    counts[query] = static_cast<Index>(std::unique(begin, end) - begin);
  });
  return pack_queries(
      order.size(), [&](auto query) { return names[order[query].first_row]; },
      [&](auto query) { return std::span<const VertexId>(&given[room[query]], counts[query]); });
}

struct QueryHead {
  std::uint64_t first_line, seeds;
};

/// Collective. Of this rank's `heads`, which ascend, the stretch that goes to each rank. A regular
/// sample sets the borders, since most first lines may lie in a small part of the file.
std::vector<Range> even_stretches(const Communicator& ranks, std::span<const QueryHead> heads) {
  constexpr std::uint64_t samples_per_rank = 64;
  const std::uint64_t stride = 1 + sum_over(ranks, heads.size()) / samples_per_rank / ranks.size();
  std::vector<std::uint64_t> sample;
  // Every rank's lines are spread alike, so each starts its sample at another place.
  for (std::size_t i = stride * ranks.rank() / ranks.size(); i < heads.size(); i += stride) {
    sample.push_back(heads[i].first_line);
  }
  sample = all_gather<std::uint64_t>(ranks, sample).items;
  radix_sort(sample, std::identity());

  std::vector<Range> stretches;
  std::uint64_t begin = 0;
  for (int rank = 1; rank <= ranks.size(); ++rank) {
    const std::size_t border = sample.size() * rank / ranks.size();
    const auto after = std::partition_point(heads.begin(), heads.end(), [&](const QueryHead& head) {
      return border == sample.size() || head.first_line < sample[border];
    });
    const std::uint64_t end = after - heads.begin();
    stretches.push_back({std::exchange(begin, end), end});
  }
  return stretches;
}

/// Collective. Merges the ranks' lists by their first lines.
Queries merge_lists(const Communicator& ranks, Queries own, std::vector<QueryHead> heads) {
  const std::vector<Range> stretches = even_stretches(ranks, heads);
  std::vector<std::span<const QueryHead>> heads_for;
  std::vector<std::span<const VertexId>> seeds_for(stretches.size());
  for (const auto [begin, end] : stretches) {
    if (begin < end)
      seeds_for[heads_for.size()] = {own.seeds(begin).begin(), own.seeds(end - 1).end()};
    heads_for.push_back(std::span(heads).subspan(begin, end - begin));
  }
  const Names names = all_to_all(ranks, own.names(), stretches).names;
  const std::vector<VertexId> seeds = all_to_all(ranks, seeds_for).items;
  heads = all_to_all(ranks, heads_for).items;
  release(own);

  const auto starts = starts_of(heads.size(), [&](auto query) { return heads[query].seeds; });
  std::vector<Index> order(checked_index(heads.size(), "queries"));
  std::iota(order.begin(), order.end(), 0);
  radix_sort(order, [&](Index query) { return heads[query].first_line; });
  return pack_queries(
      order.size(), [&](auto i) { return names[order[i]]; },
      [&](auto i) { return std::span(seeds).subspan(starts[order[i]], heads[order[i]].seeds); });
}

}  // namespace

QueryRows::QueryRows(Communicator ranks, Holders holders)
    : ranks_(std::move(ranks)), holders_(holders == Holders::all_ranks ? ranks_.size() : 1) {}

void QueryRows::add(const Names& names, std::span<const VertexId> seeds,
                    std::span<const std::uint64_t> lines) {
  if (ranks_.size() == 1) {
    names_.append(names);
    seeds_.insert(seeds_.end(), seeds.begin(), seeds.end());
    return;
  }
  std::vector<Index> rows(checked_index(names.size(), "names")), holders(names.size());
  for_each_index(rows.size(), [&](std::uint64_t row) {
    rows[row] = static_cast<Index>(row);
    holders[row] = static_cast<Index>(std::hash<std::string_view>()(names[row]) % holders_);
  });
  const auto dealt = group_by<Index>(ranks_.size(), rows, [&](Index row) { return holders[row]; });

  const NameParcels outgoing{pack_names(rows.size(), [&](auto i) { return names[dealt.items[i]]; }),
                             dealt.starts};
  names_.append(all_to_all(ranks_, outgoing.names, outgoing.ranges()).names);
  const auto send = [&](std::span<const std::uint64_t> column, std::vector<std::uint64_t>& kept) {
    Parcels<std::uint64_t> parcels{std::vector<std::uint64_t>(rows.size()), dealt.starts};
    for_each_index(rows.size(), [&](auto i) { parcels.items[i] = column[dealt.items[i]]; });
    all_to_all_into(ranks_, parcels.spans(), [&](std::uint64_t count) {
      kept.resize(kept.size() + count);
      return kept.data() + (kept.size() - count);
    });
  };
  send(seeds, seeds_);
  if (holders_ > 1) send(lines, lines_);
}

Queries QueryRows::join() && {
  NameGroups groups(names_);
  Buffer<RowGroup> order = in_first_seen_order(groups);
  Queries own = join_seeds(names_, seeds_, groups, order);
  if (holders_ == 1) return own;

  std::vector<QueryHead> heads(own.size());
  for_each_index(heads.size(), [&](std::uint64_t query) {
    heads[query] = {lines_[order[query].first_row], own.seeds(query).size()};
  });
  release(groups);
  release(order);
  release(names_);
  release(seeds_);
  release(lines_);
  return merge_lists(ranks_, std::move(own), std::move(heads));
}

}  // namespace sluice
