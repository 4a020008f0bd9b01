// Files of many blocks and rounds, against what was written into them.
#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/world.hpp"
#include "io/text/block_source.hpp"
#include "model/graph_data.hpp"
#include "sluice/digests.hpp"
#include "sluice/error.hpp"
#include "text/reading.hpp"

namespace sluice::test {
namespace {

using Lines = std::vector<std::string>;

/// The parameter says whether the ranks share the file, or each has a copy.
class LargeFile : public testing::TestWithParam<bool> {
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

  std::filesystem::path file_of(const Lines& lines) {
    const ScratchFile& file = file_.emplace(fmt::to_string(fmt::join(lines, "\n")));
    return GetParam() ? on_rank_0(file.path()) : file.path();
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

  std::optional<ScratchFile> file_;
  std::mt19937_64 random_{5};
  const std::size_t usual_block_bytes_ = std::exchange(text::block_bytes, 4001);
};

INSTANTIATE_TEST_SUITE_P(Shared, LargeFile, testing::Bool());

TEST_P(LargeFile, GivesTheGraphThatWasWritten) {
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
  const std::string read = sha256_of(read_graph(file_of(lines), world()));
  if (!world().is_root()) return;
  EXPECT_EQ(read, sha256_of(std::move(builder).build()));
}

TEST_P(LargeFile, GivesQueriesInFirstSeenOrder) {
  const Graph graph = every_vertex();
  Lines lines, order;
  std::map<std::string, std::set<std::string>> seeds;
  for (int i = 0; i < 40000; ++i) {
    const std::string query = "query " + any_name(), seed = name_of(random_() % 5);
    lines.push_back(fmt::format("{}\t{}", query, seed));
    if (!seeds.contains(query)) order.push_back(query);
    seeds[query].insert(seed);
  }
  // Most first lines then lie in a small part of the file.
  lines.insert(lines.end(), 100000, fmt::format("{}\t{}", order.back(), name_of(7)));
  seeds[order.back()].insert(name_of(7));
  const std::filesystem::path file = file_of(lines);

  const auto check = [&](const Queries& queries) {
    const Names names = graph.names_of(queries.all_seeds());
    const Blocks holders = Blocks::of_sizes(world(), queries.size());
    ASSERT_EQ(holders.total(), order.size());
    for (std::size_t query = 0, seed = 0; query < queries.size(); ++query) {
      const std::string& wanted = order[holders.of(world().rank()).begin + query];
      ASSERT_EQ(queries.names()[query], wanted);
      std::multiset<std::string> found;
      while (found.size() < queries.seeds(query).size()) found.emplace(names[seed++]);
      ASSERT_TRUE(std::ranges::equal(found, seeds[wanted])) << wanted;
      ASSERT_TRUE(std::ranges::is_sorted(queries.seeds(query)));
    }
  };
  const Queries gathered = read_queries(file, graph), spread = read_spread_queries(file, graph);
  check(gathered);
  check(spread);
  EXPECT_EQ(gathered.size(), world().is_root() ? order.size() : 0);
  const double share = double(order.size()) / world().size();
  EXPECT_NEAR(double(spread.size()), share, share / 10);
}

TEST_P(LargeFile, GivesEachVertexItsWeights) {
  const Graph graph = every_vertex();
  const Weights weights = read_weights(file_of(weight_lines()), graph);
  const Names names = graph.names_of(weights.vertices);
  EXPECT_EQ(sum_over(world(), names.size()), vertex_count);
  ASSERT_EQ(weights.values.size(), 2 * names.size());
  for (std::size_t row = 0; row < names.size(); ++row) {
    ASSERT_EQ(names[row], name_of(static_cast<std::size_t>(weights.values[2 * row])));
  }
}

TEST_P(LargeFile, IsRefusedAtItsEarliestBadLine) {
  const Graph graph = every_vertex();
  const Lines good = weight_lines();
  Lines faults{"unknown\t1\t2", good[0], "2\tx\t1", "\xff\t1\t2", std::string(1 << 21, 'x')};
  for (int trial = 0; trial < 10; ++trial) {
    std::rotate(faults.begin(), faults.begin() + 1, faults.end());
    Lines lines = good;
    const std::size_t first = 2000 + random_() % 9000, gap = 1 + random_() % (trial < 5 ? 9 : 900);
    for (std::size_t i = 0; i < faults.size(); ++i) lines[first + i * gap] = faults[i];
    EXPECT_THAT(
        [&] { read_weights(file_of(lines), graph); },
        testing::ThrowsMessage<Error>(testing::HasSubstr(fmt::format("input:{}: ", first + 1))));
  }
}

}  // namespace
}  // namespace sluice::test
