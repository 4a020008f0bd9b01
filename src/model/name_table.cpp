// The table is built by a sample sort: ranks sort their names, choose splitters from a regular
// sample, and send each name to the rank between whose splitters it falls.
#include "model/name_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/name_exchange.hpp"
#include "parallel/routing.hpp"
#include "sluice/graph.hpp"
#include "support/radix_sort.hpp"

namespace sluice {
namespace {

constexpr std::size_t samples_per_rank = 64;

/// The number of `sorted` names that come before `name`.
std::size_t count_before(const Names& sorted, std::string_view name) {
  std::size_t low = 0;
  for (std::size_t high = sorted.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (in_vertex_order(sorted[middle], name)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

struct Sorted {
  Names distinct;
  std::vector<std::uint64_t> places;  // where each given name went
};

Sorted sort_distinct(const Names& names) {
  // Most comparisons end at the length or the first bytes, and never read the name itself.
  struct Key {
    std::uint64_t prefix;
    Index length, name;
  };
  std::vector<Key> keys(checked_index(names.size(), "names"));
  for (Index i = 0; i < keys.size(); ++i) {
    keys[i] = {0, checked_index(names[i].size(), "bytes in a name"), i};
    for (const char byte : names[i].substr(0, sizeof(Key::prefix))) {
      keys[i].prefix = keys[i].prefix << 8 | static_cast<unsigned char>(byte);
    }
  }
  const auto before = [&](const Key& a, const Key& b) {
    if (a.length != b.length) return a.length < b.length;
    if (a.prefix != b.prefix) return a.prefix < b.prefix;
    return names[a.name] < names[b.name];
  };
  radix_sort(keys, [](const Key& key) { return key.prefix; });
  radix_sort(keys, [](const Key& key) { return std::uint64_t{key.length}; });
  break_ties(
      keys, [](const Key& a, const Key& b) { return a.length == b.length && a.prefix == b.prefix; },
      before);

  Sorted sorted{{}, std::vector<std::uint64_t>(keys.size())};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || before(keys[i - 1], keys[i])) sorted.distinct.push_back(names[keys[i].name]);
    sorted.places[keys[i].name] = sorted.distinct.size() - 1;
  }
  return sorted;
}

/// The stretch of this rank's sorted names that goes to each rank.
std::vector<Range> choose_stretches(const Communicator& ranks, const Names& sorted) {
  const std::uint64_t stride = 1 + sum_over(ranks, sorted.size()) / samples_per_rank / ranks.size();
  Names sample;
  for (std::size_t i = stride / 2; i < sorted.size(); i += stride) sample.push_back(sorted[i]);
  sample = sort_distinct(all_gather(ranks, sample)).distinct;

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

/// Groups questions by the rank that can answer them, and puts the replies back in order.
struct Deal {
  template <class Owner>
  Deal(const Communicator& ranks, std::size_t count, Owner owner) {
    std::vector<Index> questions(checked_index(count, "names"));
    std::iota(questions.begin(), questions.end(), 0);
    order = group_by<Index>(ranks.size(), questions, owner);
    places = std::move(questions);
    for (Index place = 0; place < count; ++place) places[order.items[place]] = place;
  }
  Parcels<Index> order;
  std::vector<Index> places;
};

}  // namespace

NameTable::NameTable(Communicator ranks, Names own)
    : ranks_(std::move(ranks)),
      own_(std::move(own)),
      blocks_(Blocks::of_sizes(ranks_, own_.size())),
      firsts_(all_gather(ranks_, own_.empty() ? Names() : Names{own_[0]})) {
  for (int rank = 0; rank < ranks_.size(); ++rank) {
    if (blocks_.of(rank).size() > 0) holders_.push_back(rank);
  }
}

std::vector<std::uint64_t> NameTable::find_here(const Names& names) const {
  std::vector<std::uint64_t> ids(names.size(), no_vertex);
  std::size_t place = 0;
  for (std::size_t i = 0; i < names.size(); ++i, ++place) {
    const auto found = [&] { return place < own_.size() && own_[place] == names[i]; };
    if (!found()) place = count_before(own_, names[i]);  // lists are often in vertex order
    if (found()) ids[i] = own_ids().begin + place;
  }
  return ids;
}

std::vector<std::uint64_t> NameTable::find(const Names& names) const {
  if (ranks_.size() == 1 || holders_.empty()) return find_here(names);
  const Deal deal(ranks_, names.size(), [&](Index i) {
    const std::size_t next = count_before(firsts_, names[i]);
    const bool is_first = next < firsts_.size() && firsts_[next] == names[i];
    return holders_[is_first || next == 0 ? next : next - 1];
  });
  NameParcels asked{{}, deal.order.starts};
  for (const Index i : deal.order.items) asked.names.push_back(names[i]);
  asked = all_to_all(ranks_, asked.names, asked.ranges());

  const Parcels<std::uint64_t> replies{find_here(asked.names), asked.starts};
  const std::vector<std::uint64_t> dealt = all_to_all(ranks_, replies.spans()).items;
  std::vector<std::uint64_t> ids;
  ids.reserve(names.size());
  for (const Index place : deal.places) ids.push_back(dealt[place]);
  return ids;
}

Names NameTable::names_here(std::span<const std::uint64_t> ids) const {
  Names names;
  const std::uint64_t first = own_ids().begin;
  for (const std::uint64_t id : ids) names.push_back(own_[id - first]);
  return names;
}

Names NameTable::names_of(std::span<const std::uint64_t> ids) const {
  if (ranks_.size() == 1) return names_here(ids);
  const Deal deal(ranks_, ids.size(), [&](Index i) { return blocks_.owner(ids[i]); });
  Parcels<std::uint64_t> asked{{}, deal.order.starts};
  for (const Index i : deal.order.items) asked.items.push_back(ids[i]);
  asked = all_to_all(ranks_, asked.spans());

  NameParcels replies{names_here(asked.items), asked.starts};
  replies = all_to_all(ranks_, replies.names, replies.ranges());
  Names names;
  for (const Index place : deal.places) names.push_back(replies.names[place]);
  return names;
}

NumberedNames number_names(const Communicator& ranks, Names names) {
  Sorted given = sort_distinct(names);
  release(names);
  if (ranks.size() == 1) {
    return {NameTable(ranks, std::move(given.distinct)), std::move(given.places)};
  }

  NameParcels received = all_to_all(ranks, given.distinct, choose_stretches(ranks, given.distinct));
  release(given.distinct);
  Sorted held = sort_distinct(received.names);
  release(received.names);
  NameTable table(ranks, std::move(held.distinct));

  Parcels<std::uint64_t> ids{std::move(held.places), received.starts};
  for (std::uint64_t& id : ids.items) id += table.own_ids().begin;
  ids = all_to_all(ranks, ids.spans());
  for (std::uint64_t& place : given.places) place = ids.items[place];
  return {std::move(table), std::move(given.places)};
}

}  // namespace sluice
