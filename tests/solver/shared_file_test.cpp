#include "engine/shared_file.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include <gtest/gtest.h>
#include <unistd.h>

#include "harness/world.hpp"
#include "model/shared_columns.hpp"
#include "parallel/collectives.hpp"
#include "solver/plain_solver.hpp"

namespace sluice::test {
namespace {

class SharedFileTest : public testing::Test {
 protected:
  void SetUp() override {
    if (world().is_root()) std::ofstream(path).close();
    max_over(world(), 0);
  }
  void TearDown() override {
    SharedFile::page_bytes = usual_page;
    max_over(world(), 0);
    std::filesystem::remove(path);
  }

  const std::string path =
      testing::TempDir() + "sluice-shared-" + std::to_string(max_over(world(), getpid()));
  const std::uint64_t usual_page = std::exchange(SharedFile::page_bytes, 16);
};

TEST_F(SharedFileTest, HoldsStretchesOfAnyLengthThatComeInAnyPieces) {
  std::mt19937_64 random(1);
  std::string expected;
  SharedFile file(world(), path);
  for (int stretch = 0; stretch < 300; ++stretch) {
    const bool is_own = int(random() % world().size()) == world().rank();
    std::string text(random() % 70, ' ');
    for (char& letter : text) letter = char('a' + random() % 26);
    if (is_own) file.begin_stretch(expected.size(), text.size());
    for (auto left = std::as_bytes(std::span(text)); !left.empty();) {
      const std::size_t count = random() % (left.size() + 1);
      if (is_own) file.append(left.first(count));
      left = left.subspan(count);
    }
    expected += text;
  }
  EXPECT_TRUE(file.finish());
  EXPECT_EQ((std::ostringstream() << std::ifstream(path).rdbuf()).str(), expected);
}

TEST_F(SharedFileTest, TellsAllTheRanksIfOneCannotOpenIt) {
  const bool is_last = world().rank() + 1 == world().size();
  EXPECT_FALSE(SharedFile(world(), is_last ? path + "-elsewhere" : path).finish());
}

/// Offers a file that the ranks cannot open, as if it were on rank 0's own disk.
struct Unreachable : ResultSink, SharedColumns {
  void begin(const ResultHeader& header) override { result.begin(header); }
  void append_names(NameColumn column, const Names& piece) override {
    result.append_names(column, piece);
  }
  void append_integers(IntegerColumn column, std::span<const std::uint64_t> values) override {
    result.append_integers(column, values);
  }
  void append_scores(std::span<const double> piece) override { result.append_scores(piece); }
  void end() override { result.end(); }

  SharedColumns* shared_columns() override { return this; }
  std::filesystem::path path() const override { return "/no/such/file"; }
  Places places() const override { return {{0, 1 << 20, 2 << 20}, 8}; }
  void set_written(Column /*column*/, const std::string& /*sha256*/) override { ADD_FAILURE(); }

  Result result;
};

TEST(SharedColumns, GoThroughRankZeroIfTheOthersCannotWriteThem) {
  std::mt19937_64 random(2);
  Problem problem = random_program(random, 20);
  add_random_analysis(random, problem, 100);
  Unreachable sink;
  Solver(build_graph(problem), share_analysis(problem)).solve(share_queries(problem), sink);
  expect_same_answers(sink.result, solve_plainly(problem));
}

}  // namespace
}  // namespace sluice::test
