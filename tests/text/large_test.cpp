// Files of many blocks and rounds, against what was written into them.
#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "harness/world.hpp"
#include "io/text/block_dealer.hpp"
#include "model/graph_data.hpp"
#include "sluice/digests.hpp"
#include "text/reading.hpp"

namespace sluice::test {
namespace {

using Lines = std::vector<std::string>;

class LargeFile : public testing::Test {
 protected:
  static constexpr std::size_t vertex_count = 20011;

  ~LargeFile() override { text::block_bytes = usual_block_bytes_; }

  static std::string name_of(std::size_t vertex) {
    return vertex % 2 == 0 ? fmt::format("{}", vertex) : fmt::format("main:{}:x", vertex);
  }
  std::string any_name() { return name_of(random_() % vertex_count); }

  static Graph every_vertex() {
    GraphBuilder builder;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex)
      builder.add_vertex(name_of(vertex));
    return std::move(builder).build(world());
  }

  static ScratchFile file_of(const Lines& lines) {
    return ScratchFile(fmt::to_string(fmt::join(lines, "\n")));
  }

  /// Every vertex once, in no order. Those that are triples are written as three fields.
  Lines weight_lines() {
    Lines lines;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
      std::string name = name_of(vertex);
      std::replace(name.begin(), name.end(), ':', '\t');
      lines.push_back(fmt::format("{}\t{}\t0.5", name, vertex));
    }
    std::shuffle(lines.begin() + 1, lines.end(), random_);
    return lines;
  }

  std::mt19937_64 random_{5};
  const std::size_t usual_block_bytes_ = std::exchange(text::block_bytes, 4001);
};

TEST_F(LargeFile, GivesTheGraphThatWasWritten) {
  Lines lines;
  GraphBuilder builder;
  for (int i = 0; i < 50000; ++i) {
    const std::string from = any_name(), to = any_name(), site = std::to_string(i % 300);
    const bool is_call = i % 3 == 0;
    builder.add_edge(from, to, is_call ? EdgeKind::call : EdgeKind::flow, site);
    const std::string label = is_call ? "call\t" + site : "flow";
    lines.push_back(i % 11 == 0 ? fmt::format("\"{}\"\t {}\t{}\r\n# note", from, to, label)
                                : fmt::format("{}\t{}\t{}", from, to, label));
  }
  const std::string read = sha256_of(read_graph(file_of(lines).path(), world()));
  if (!world().is_root()) return;
  EXPECT_EQ(read, sha256_of(std::move(builder).build()));
}

TEST_F(LargeFile, GivesQueriesInFirstSeenOrder) {
  const Graph graph = every_vertex();
  Lines lines, order;
  std::map<std::string, std::set<std::string>> seeds;
  for (int i = 0; i < 40000; ++i) {
    const std::string query = "query " + any_name(), seed = name_of(random_() % 5);
    lines.push_back(fmt::format("{}\t{}", query, seed));
    if (!seeds.contains(query)) order.push_back(query);
    seeds[query].insert(seed);
  }
  const Queries queries = read_queries(file_of(lines).path(), graph);
  const Names names = graph.names_of(queries.all_seeds());
  ASSERT_EQ(queries.size(), world().is_root() ? order.size() : 0);
  for (std::size_t query = 0, seed = 0; query < queries.size(); ++query) {
    ASSERT_EQ(queries.names()[query], order[query]);
    ASSERT_EQ(queries.seeds(query).size(), seeds[order[query]].size());
    for (const std::string& name : seeds[order[query]]) ASSERT_EQ(names[seed++], name);
  }
}

TEST_F(LargeFile, GivesEachVertexItsWeights) {
  const Graph graph = every_vertex();
  const Weights weights = read_weights(file_of(weight_lines()).path(), graph);
  const Names names = graph.names_of(weights.vertices);
  EXPECT_EQ(sum_over(world(), names.size()), vertex_count);
  ASSERT_EQ(weights.values.size(), 2 * names.size());
  for (std::size_t row = 0; row < names.size(); ++row) {
    ASSERT_EQ(names[row], name_of(static_cast<std::size_t>(weights.values[2 * row])));
  }
}

TEST_F(LargeFile, IsRefusedAtItsEarliestBadLine) {
  const Graph graph = every_vertex();
  const Lines good = weight_lines();
  Lines faults{"unknown\t1\t2", good[0], "2\tx\t1", "\xff\t1\t2", std::string(1 << 21, 'x')};
  for (int trial = 0; trial < 10; ++trial) {
    std::rotate(faults.begin(), faults.begin() + 1, faults.end());
    Lines lines = good;
    const std::size_t first = 2000 + random_() % 9000, gap = 1 + random_() % (trial < 5 ? 9 : 900);
    for (std::size_t i = 0; i < faults.size(); ++i) lines[first + i * gap] = faults[i];
    EXPECT_THAT(
        [&] { read_weights(file_of(lines).path(), graph); },
        testing::ThrowsMessage<Error>(testing::HasSubstr(fmt::format("input:{}: ", first + 1))));
  }
}

}  // namespace
}  // namespace sluice::test
