// Each shard searches until it can find no more, then passes on what it found about its ghosts.
// The rounds end when no shard has anything to pass on.
#include "prepare/summaries.hpp"

#include <utility>

#include "parallel/host_memory.hpp"
#include "parallel/routing.hpp"
#include "prepare/call_sites.hpp"
#include "prepare/summary_search.hpp"
#include "support/radix_sort.hpp"

namespace sluice {
namespace {

std::vector<Finding> pass_on(const Communicator& sharers, LocalIds& vertices,
                             const std::vector<Finding>& about_ghosts) {
  struct Message {
    Slot vertex;
    Slot target;  // of a summary; `no_slot` for a fact
    Finding finding;
  };
  std::vector<Message> messages;
  for (const Finding& found : about_ghosts) {
    const auto send = [&](Slot target) {
      messages.push_back({vertices.slot(found.vertex), target, found});
    };
    found.is_summary() ? found.for_each_target([&](Index to) { send(vertices.slot(to)); })
                       : send(no_slot);
  }
  const auto owner = [&](const Message& message) { return vertices.shard_of(message.vertex); };

  std::vector<Finding> news;
  for (const auto& [slot, target, found] : route(sharers, std::move(messages), owner).items) {
    const Index vertex = vertices.of_owned(slot);
    news.push_back(target == no_slot ? Finding{vertex, found.group, found.bits}
                                     : Finding::summary(vertex, vertices.of(target)));
  }
  return news;
}

}  // namespace

std::vector<Finding> find_summaries(const Communicator& sharers, Shard& shard, SummaryRoom room) {
  CallSites sites = match_call_sites(sharers, shard);
  SummaryProblem problem{{}, std::move(sites.returns), std::move(sites.calls), {}};
  problem.flows = make_csr(shard.vertices.owned(), [&](auto emit) {
    for (const auto [from, to] : shard.flows) emit(from, to);
  });
  for (const SiteArc& call : shard.calls) problem.callers.push_back(call.from);

  return_freed_memory();
  SummarySearch search(std::move(problem), std::move(room));
  for (auto news = std::move(sites.entries); sum_over(sharers, news.size()) > 0;) {
    news = pass_on(sharers, shard.vertices, search.run(news));
  }
  std::vector<Finding> summaries = std::move(search).summaries();
  break_ties(
      summaries, [](const Finding& a, const Finding& b) { return a.vertex == b.vertex; },
      [](const Finding& a, const Finding& b) { return a.group < b.group; });
  return summaries;
}

}  // namespace sluice
