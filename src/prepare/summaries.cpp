// Each shard searches until it can find no more, then passes on what it found about its ghosts.
// The rounds end when no shard has anything to pass on.
#include "prepare/summaries.hpp"

#include <utility>

#include "parallel/routing.hpp"
#include "prepare/call_sites.hpp"
#include "prepare/summary_search.hpp"

namespace sluice {
namespace {

std::vector<EntryBits> pass_on(const Communicator& sharers, const LocalIds& vertices,
                               const std::vector<EntryBits>& facts) {
  struct Message {
    Slot vertex;
    EntryBits fact;
  };
  std::vector<Message> messages;
  messages.reserve(facts.size());
  for (const EntryBits& fact : facts) messages.push_back({vertices.slot(fact.vertex), fact});
  const auto owner = [&](const Message& message) { return vertices.shard_of(message.vertex); };

  std::vector<EntryBits> arrived;
  for (const auto& [vertex, fact] : route(sharers, std::move(messages), owner).items) {
    arrived.push_back({fact.group, vertices.of_owned(vertex), fact.entries});
  }
  return arrived;
}

std::vector<Arc> pass_on(const Communicator& sharers, LocalIds& vertices,
                         const std::vector<Arc>& summaries) {
  struct Message {
    Slot from, to;
  };
  std::vector<Message> messages;
  messages.reserve(summaries.size());
  for (const auto [from, to] : summaries) {
    messages.push_back({vertices.slot(from), vertices.slot(to)});
  }
  const auto owner = [&](const Message& message) { return vertices.shard_of(message.from); };

  std::vector<Arc> arrived;
  for (const auto [from, to] : route(sharers, std::move(messages), owner).items) {
    arrived.push_back({vertices.of_owned(from), vertices.of(to)});
  }
  return arrived;
}

}  // namespace

std::vector<Arc> find_summaries(const Communicator& sharers, Shard& shard) {
  CallSites sites = match_call_sites(sharers, shard);
  SummaryNews news{std::move(sites.entries), {}};

  SummaryProblem problem{{}, std::move(sites.returns), std::move(sites.calls), {}};
  problem.flows = make_csr(shard.vertices.owned(), [&](auto emit) {
    for (const auto [from, to] : shard.flows) emit(from, to);
  });
  problem.is_caller.resize(shard.vertices.owned());
  for (const SiteArc& call : shard.calls) problem.is_caller[call.from] = 1;

  SummarySearch search(std::move(problem));
  while (sum_over(sharers, news.facts.size() + news.summaries.size()) > 0) {
    news = search.run(news);
    news = {pass_on(sharers, shard.vertices, news.facts),
            pass_on(sharers, shard.vertices, news.summaries)};
  }
  return std::move(search).summaries();
}

}  // namespace sluice
