#include "sluice/generator.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "generate/dense_module.hpp"
#include "generate/sparse_module.hpp"
#include "harness/world.hpp"
#include "model/digests.hpp"
#include "sluice/error.hpp"

namespace sluice::test {
namespace {

void expect_exact_counts(std::uint64_t edges, std::uint64_t seed, GraphShape shape) {
  SCOPED_TRACE(std::to_string(edges) + " " + std::string(spell(shape)) + " edges, seed " +
               std::to_string(seed));
  const Generator generator(edges, seed, shape);
  const Graph graph = generator.build();
  EXPECT_EQ(graph.edge_count(), edges);
  ASSERT_EQ(graph.vertex_count(), generator.vertex_count());
  // Numbers sort by value, so with this last name none is missing.
  const std::vector last{graph.vertex_count() - 1};
  EXPECT_EQ(graph.names_of(last)[0], std::to_string(last[0]));
}

TEST(Generator, TinyGraphsHaveExactCounts) {
  for (std::uint64_t edges = 1; edges <= 600; ++edges) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      expect_exact_counts(edges, seed, GraphShape::dense);
      expect_exact_counts(edges, seed, GraphShape::sparse);
    }
  }
}

TEST(Generator, CountsStayExactWhereAModuleIsAdded) {
  ASSERT_EQ(DenseLayout(16384).modules(), 1);
  ASSERT_EQ(DenseLayout(16385).modules(), 2);
  for (const std::uint64_t edges : {16383, 16384, 16385, 32768, 32769, 100'003}) {
    expect_exact_counts(edges, ~std::uint64_t{0}, GraphShape::dense);
  }
  ASSERT_EQ(SparseLayout(262144).modules(), 1);
  ASSERT_EQ(SparseLayout(262145).modules(), 2);
  for (const std::uint64_t edges : {262144, 262145}) {
    expect_exact_counts(edges, ~std::uint64_t{0}, GraphShape::sparse);
  }
}

void expect_same_on_any_ranks(std::uint64_t edges, GraphShape shape) {
  const Generator generator(edges, 7, shape);
  const std::string shared = digest_of(generator.build(world()).data());
  if (!world().is_root()) return;
  EXPECT_EQ(shared, digest_of(generator.build().data()));
  EXPECT_NE(shared, digest_of(Generator(edges + 1, 7, shape).build().data()));
}

TEST(Generator, RanksDoNotChangeTheGraph) {
  // All but 70,001 leave ranks idle.
  for (const std::uint64_t edges : {5, 20'000, 70'001})
    expect_same_on_any_ranks(edges, GraphShape::dense);
  for (const std::uint64_t edges : {5, 262'147})
    expect_same_on_any_ranks(edges, GraphShape::sparse);
}

TEST(Generator, TheShapeIsDenseUnlessNamed) {
  EXPECT_EQ(digest_of(Generator(999, 7).build().data()),
            digest_of(Generator(999, 7, GraphShape::dense).build().data()));
}

template <class ShapedLayout>
void expect_last_module_alone(GraphShape shape, double vertices) {
  const ShapedLayout layout(Generator::most_edges);
  const std::uint64_t last = layout.modules() - 1;
  const std::vector<NumberedEdge> edges = generate_module(layout, 1, last);
  EXPECT_EQ(edges.size(), Generator::most_edges / layout.modules());
  VertexId highest = 0;
  for (const NumberedEdge& edge : edges) highest = std::max({highest, edge.from, edge.to});
  EXPECT_EQ(highest + 1, Generator(Generator::most_edges, 1, shape).vertex_count());
  EXPECT_NEAR(static_cast<double>(highest), vertices, 1e9);
}

TEST(Generator, TheLastModuleOfTheLargestGraphNeedsNoOther) {
  expect_last_module_alone<DenseLayout>(GraphShape::dense, 690e9);
  expect_last_module_alone<SparseLayout>(GraphShape::sparse, 780e9);
}

TEST(Generator, RefusesCountsPastItsLimits) {
  EXPECT_THROW(Generator(0, 1), Error);
  EXPECT_THROW(Generator(Generator::most_edges + 1, 1), Error);
  EXPECT_THROW(Generator(1, 1).write_queries("queries.tsv", 0), Error);
}

}  // namespace
}  // namespace sluice::test
