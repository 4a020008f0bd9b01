#include "sluice/graph.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "model/digests.hpp"
#include "sluice/error.hpp"

namespace sluice::test {
namespace {

TEST(Graph, IdsFollowVertexOrder) {
  const Names ordered{"7", "z", "10", "ab", "é", "007", "long name 1", "long name 2"};
  GraphBuilder builder;
  for (std::size_t i = ordered.size(); i-- > 0;) {
    if (i % 2 == 0 || world().is_root()) builder.add_vertex(ordered[i]);
  }
  const Graph graph = std::move(builder).build(world());
  std::vector<VertexId> ids(ordered.size());
  std::iota(ids.begin(), ids.end(), 0);
  EXPECT_EQ(graph.find(ordered), ids);
  EXPECT_TRUE(graph.names_of(ids) == ordered);
  EXPECT_THAT(graph.find({"0", "10", "07", "longer than any name"}),
              testing::ElementsAre(no_vertex, 2, no_vertex, no_vertex));
}

TEST(Graph, TheDigestCoversContentOnly) {
  const auto digest = [](const Communicator& ranks, unsigned order, const std::string& last_site) {
    std::vector<int> numbers(3000);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), std::mt19937(order));
    GraphBuilder builder;
    for (const int n : numbers) {
      if (n % 3 != 0 && n % ranks.size() != ranks.rank()) continue;  // a third are on every rank
      builder.add_edge(std::to_string(n / 3), std::to_string(n * n % 1009), EdgeKind(n % 4),
                       n == 2998 ? last_site : std::to_string(n % 50));
    }
    const Graph graph = std::move(builder).build(ranks);
    EXPECT_EQ(graph.edge_count(), 3000);
    return digest_of(graph.data());
  };
  const std::string spread = digest(world(), 1, "48");
  if (!world().is_root()) return;
  EXPECT_EQ(spread, digest({}, 2, "48"));
  EXPECT_NE(spread, digest({}, 2, "49"));
}

TEST(Graph, ACallNeedsASite) {
  EXPECT_THROW(GraphBuilder().add_edge("a", "b", EdgeKind::call), Error);
}

}  // namespace
}  // namespace sluice::test
