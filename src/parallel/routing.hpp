// Collective patterns for data that is spread over ranks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "parallel/blocks.hpp"
#include "parallel/collectives.hpp"
#include "support/checked.hpp"
#include "support/release.hpp"

namespace sluice {

/// Items that a rank moves at once, where moving all of them would need a second copy.
inline constexpr std::uint64_t items_per_piece = 1 << 16;

/// Groups items by `owner(item)`, keeping their order within a group.
template <class Item, class Owner>
Parcels<Item> group_by(int owners, std::span<const Item> items, Owner owner) {
  Parcels<Item> groups{std::vector<Item>(items.size()), std::vector<std::uint64_t>(owners + 1)};
  for (const Item& item : items) ++groups.starts[owner(item) + 1];
  std::partial_sum(groups.starts.begin(), groups.starts.end(), groups.starts.begin());
  std::vector<std::uint64_t> next = groups.starts;
  for (const Item& item : items) groups.items[next[owner(item)]++] = item;
  return groups;
}

/// Moves each item to the rank `owner(item)`, keeping the order of each sender's items.
template <class Item, class Owner>
Parcels<Item> route(const Communicator& ranks, std::vector<Item> items, Owner owner,
                    Tidings* tidings = nullptr) {
  if (ranks.size() == 1) {
    const std::uint64_t count = items.size();
    return {std::move(items), {0, count}};
  }
  const Parcels<Item> outgoing = group_by<Item>(ranks.size(), items, owner);
  release(items);
  return all_to_all(ranks, outgoing.spans(), tidings);
}

/// Has the rank `owner(question)` compute `answer(question)`, for each of this rank's questions.
template <class Question, class Owner, class Answer>
auto ask(const Communicator& ranks, std::span<const Question> questions, Owner owner,
         Answer answer) {
  using Reply = std::invoke_result_t<Answer, Question>;
  const auto answer_all = [&](std::span<const Question> asked) {
    std::vector<Reply> replies(asked.size());
    std::transform(asked.begin(), asked.end(), replies.begin(), answer);
    return replies;
  };
  if (ranks.size() == 1) return answer_all(questions);

  const auto asked = all_to_all(ranks, group_by(ranks.size(), questions, owner).spans());
  auto replies = all_to_all(ranks, Parcels<Reply>{answer_all(asked.items), asked.starts}.spans());
  std::vector<Reply> in_order;
  in_order.reserve(questions.size());
  for (const Question& question : questions) {
    in_order.push_back(replies.items[replies.starts[owner(question)]++]);
  }
  return in_order;
}

/// Calls `step(range)` on pieces of this rank's `count` items, equally often on every rank, so that
/// `step` may be collective. A rank that has run out gets empty ranges.
template <class Action>
void in_pieces(const Communicator& ranks, std::uint64_t count, Action step) {
  const std::uint64_t most = max_over(ranks, count);
  for (std::uint64_t done = 0; done < most; done += items_per_piece) {
    step(Range{0, count}.overlap({done, done + items_per_piece}));
  }
}

/// The same, but one rank at a time has a piece: in all, the ranks' items joined in rank order.
template <class Action>
void in_turns(const Communicator& ranks, std::uint64_t count, Action step,
              std::uint64_t length = items_per_piece) {
  const Blocks blocks = Blocks::of_sizes(ranks, count);
  for (int turn = 0; turn < ranks.size(); ++turn) {
    for (std::uint64_t done = 0; done < blocks.of(turn).size(); done += length) {
      step(turn == ranks.rank() ? Range{done, std::min(count, done + length)} : Range{});
    }
  }
}

/// Calls `consume(piece)` on rank 0 for all the ranks' items, in rank order. Pieces hold whole rows
/// of `row_length` items.
template <class Item, class Consume>
void stream_to_root(const Communicator& ranks, std::span<const Item> items, Consume consume,
                    std::size_t row_length = 1) {
  in_turns(ranks, items.size() / row_length, [&](Range rows) {
    const auto piece = items.subspan(rows.begin * row_length, rows.size() * row_length);
    const auto received = gather(ranks, ranks.is_root() ? piece.first(0) : piece);
    if (ranks.is_root()) consume(piece.empty() ? std::span<const Item>(received.items) : piece);
  });
}

}  // namespace sluice
