// Queries, weights and their digests, each made the quick way and the plain way.
#include <algorithm>
#include <array>

#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "model/digests.hpp"
#include "model/random_names.hpp"
#include "sluice/error.hpp"
#include "support/sha256.hpp"

namespace sluice::test {
namespace {

class Lists : public testing::Test {
 protected:
  Graph chain() const {
    GraphBuilder builder;
    for (std::size_t i = 1; i < names_.size(); ++i) builder.add_edge(names_[i - 1], names_[i]);
    return std::move(builder).build(world());
  }

  /// What docs/results.md says of a list of all the vertices.
  void add_every_name(Sha256& digest) const {
    digest.add_number(names_.size());
    for (const std::string& name : names_) digest.add_text({name.c_str(), name.size() + 1});
  }

  static void expect_on_root(const std::string& found, const std::string& expected) {
    if (world().is_root()) {
      EXPECT_EQ(found, expected);
    }
  }

  std::mt19937_64 random_{4};
  const std::vector<std::string> names_ = distinct_in_vertex_order(random_names(random_, 100003));
  const Graph graph_ = chain();
  const NameTable& vertices_ = *graph_.data().vertices;
};

TEST_F(Lists, EveryVertexHasThePlainDigest) {
  Sha256 plain;
  add_every_name(plain);
  plain.add_number(names_.size());
  for (std::size_t i = 0; i < names_.size(); ++i) plain.add_number(1);
  add_every_name(plain);
  const Queries queries = Queries::of_every_vertex(graph_);
  expect_on_root(start_digest(vertices_, queries).get(), plain.finish());
}

TEST_F(Lists, AQueryCanFollowThoseOfEveryVertex) {
  const Queries every = Queries::of_every_vertex(graph_);
  Queries more = every;
  more.add("last", std::vector<VertexId>{5, 3, 5});
  ASSERT_EQ(more.size(), every.size() + 1);
  EXPECT_EQ(vertices_.own_names().size(), every.size());
  for (std::size_t query = 0; query < every.size(); ++query) {
    ASSERT_EQ(more.names()[query], names_[vertices_.own_ids().begin + query]);
    ASSERT_TRUE(
        std::ranges::equal(more.seeds(query), std::array{vertices_.own_ids().begin + query}));
  }
  EXPECT_TRUE(std::ranges::equal(more.seeds(every.size()), std::array{3U, 5U}));
}

TEST_F(Lists, ABadSeedIsRefusedBeforeItsDigestStarts) {
  Queries queries;
  queries.add("q", std::vector<VertexId>{names_.size()});
  EXPECT_THROW(start_digest(vertices_, queries), Error);
}

TEST_F(Lists, AHashedGraphIsLetGo) {
  Graph graph = chain();
  const std::weak_ptr<const NameTable> names = graph.data().vertices;
  const PendingDigest digest = start_digest(std::move(graph));
  expect_on_root(digest.get(), digest_of(graph_.data()));
  EXPECT_TRUE(names.expired());
}

TEST_F(Lists, WeightsAreListedAlikeInAnyOrder) {
  Sha256 plain;
  plain.add_number(2);
  plain.add_text({"a\0b\0", 4});
  add_every_name(plain);
  plain.add_number(2 * names_.size());
  for (std::size_t i = 0; i < names_.size(); ++i) {
    plain.add_numbers<double>(std::array{double(i), 0.5});
  }
  const std::string expected = plain.finish();

  for (const bool is_shuffled : {false, true}) {
    Weights weights{{"a", "b"}, list_every_vertex(vertices_).own, {}};
    if (is_shuffled) std::shuffle(weights.vertices.begin(), weights.vertices.end(), random_);
    for (const VertexId vertex : weights.vertices) {
      weights.values.insert(weights.values.end(), {double(vertex), 0.5});
    }
    const ListedWeights listed = list_weights(vertices_, weights);
    expect_on_root(start_digest(vertices_, listed).get(), expected);
  }
}

}  // namespace
}  // namespace sluice::test
