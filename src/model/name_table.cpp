#include "model/name_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/name_exchange.hpp"
#include "model/name_search.hpp"
#include "model/pack_names.hpp"
#include "parallel/routing.hpp"
#include "sluice/graph.hpp"

namespace sluice {
namespace {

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
      own_(std::make_shared<const Names>(std::move(own))),
      blocks_(Blocks::of_sizes(ranks_, own_->size())),
      firsts_(all_gather(ranks_, own_->empty() ? Names() : Names{own_names()[0]})) {
  for (int rank = 0; rank < ranks_.size(); ++rank) {
    if (blocks_.of(rank).size() > 0) holders_.push_back(rank);
  }
}

std::vector<std::uint64_t> NameTable::find_here(const Names& names) const {
  return find_names(*own_, own_ids().begin, names);
}

std::vector<std::uint64_t> NameTable::find(const Names& names) const {
  if (ranks_.size() == 1 || holders_.empty()) return find_here(names);
  const Deal deal(ranks_, names.size(), [&](Index i) {
    const std::size_t next = count_before(firsts_, names[i]);
    const bool is_first = next < firsts_.size() && firsts_[next] == names[i];
    return holders_[is_first || next == 0 ? next : next - 1];
  });
  const auto in_turn = [&](std::uint64_t place) { return names[deal.order.items[place]]; };
  NameParcels asked{pack_names(names.size(), in_turn), deal.order.starts};
  asked = all_to_all(ranks_, asked.names, asked.ranges());

  const Parcels<std::uint64_t> replies{find_here(asked.names), asked.starts};
  const std::vector<std::uint64_t> dealt = all_to_all(ranks_, replies.spans()).items;
  std::vector<std::uint64_t> ids;
  ids.reserve(names.size());
  for (const Index place : deal.places) ids.push_back(dealt[place]);
  return ids;
}

Names NameTable::names_here(std::span<const std::uint64_t> ids) const {
  const std::uint64_t first = own_ids().begin;
  return pack_names(ids.size(), [&](std::uint64_t i) { return own_names()[ids[i] - first]; });
}

Names NameTable::names_of(std::span<const std::uint64_t> ids) const {
  if (ranks_.size() == 1) return names_here(ids);
  const Deal deal(ranks_, ids.size(), [&](Index i) { return blocks_.owner(ids[i]); });
  Parcels<std::uint64_t> asked{{}, deal.order.starts};
  for (const Index i : deal.order.items) asked.items.push_back(ids[i]);
  asked = all_to_all(ranks_, asked.spans());

  NameParcels replies{names_here(asked.items), asked.starts};
  replies = all_to_all(ranks_, replies.names, replies.ranges());
  return pack_names(ids.size(), [&](std::uint64_t i) { return replies.names[deal.places[i]]; });
}

}  // namespace sluice
