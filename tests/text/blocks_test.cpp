// Ranks that read their own blocks, against one reader that goes from start to end.
#include <random>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <sys/stat.h>

#include "harness/world.hpp"
#include "io/text/characters.hpp"
#include "io/text/line_source.hpp"
#include "io/text/own_blocks.hpp"
#include "text/reading.hpp"

namespace sluice::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class OwnBlocks : public testing::Test {
 protected:
  ~OwnBlocks() override { text::block_bytes = usual_block_bytes_; }

  static std::unique_ptr<text::OwnBlocks> open(const fs::path& file) {
    return together(world(), [&] { return text::OwnBlocks::open(world(), file, true); });
  }

  static std::string numbered(std::string_view lines, std::uint64_t number) {
    std::string all;
    while (!lines.empty()) all += fmt::format("{} {}\n", number++, text::pop_line(lines));
    return all;
  }

  /// Each line after its number, and then the fault, if there is one.
  static std::string read_in_order(const fs::path& file) {
    std::string all;
    try {
      text::LineSource source(file);
      for (std::string_view line; !(line = source.peek(1)).empty(); source.consume(line)) {
        all += numbered(line, source.line());
      }
    } catch (const Error& error) {
      all += error.what();
    }
    return all;
  }

  /// The same, from the blocks of all the ranks.
  static std::string read_together(text::OwnBlocks& source) {
    std::string all;
    try {
      world().together([&] {
        for (std::vector<text::Block> blocks; source.next_round(blocks);) {
          std::string own;
          for (const text::Block& block : blocks) own += numbered(block.text, block.first_line);
          const std::vector<char> round = all_gather<char>(world(), own).items;
          all.append(round.begin(), round.end());
        }
      });
    } catch (const Error& error) {
      all += error.what();
    }
    return all;
  }

  static void expect_same_lines(const std::string& bytes,
                                std::initializer_list<std::size_t> sizes) {
    const ScratchFile own(bytes);
    const fs::path file = on_rank_0(own.path());
    const std::string wanted = read_in_order(file);
    for (const std::size_t size : sizes) {
      text::block_bytes = size;
      const auto source = open(file);
      ASSERT_NE(source, nullptr);
      EXPECT_TRUE(read_together(*source) == wanted) << size << " bytes of " << text::shown(bytes);
    }
  }

  const std::size_t usual_block_bytes_ = text::block_bytes;
};

TEST_F(OwnBlocks, CutNoLineOrLineEnding) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 40; ++trial) {
    std::string bytes(20 + random() % 100, ' ');
    for (char& byte : bytes) byte = "\r\nabcdefgh"[random() % (trial < 20 ? 3 : 10)];
    expect_same_lines(bytes, {1, 2, 3, 19});
  }
}

TEST_F(OwnBlocks, FindAnEndingThatIsFarFromTheBorder) {
  std::string bytes;
  for (std::size_t length = 1000; length < 1070; ++length)
    bytes += std::string(length, 'x') + "\r\n";
  expect_same_lines(bytes, {1, 1031});
}

TEST_F(OwnBlocks, StopAtTheFirstOverlongLine) {
  for (const std::size_t length : {text::max_line_bytes, text::max_line_bytes + 1}) {
    for (const std::string& rest : {std::string(), std::string("\r\nc\r\n"),
                                    "\r" + std::string(3 * text::max_line_bytes, '\0') + "\nd"}) {
      expect_same_lines("a\nb\n" + std::string(length, 'x') + rest, {1, 50000, 1 << 20});
    }
  }
}

TEST_F(OwnBlocks, GiveEachRankItsShareOfASmallFile) {
  std::string bytes;
  while (bytes.size() <= text::block_bytes) bytes += "a b\n";
  const ScratchFile own(bytes);
  const auto source = open(on_rank_0(own.path()));
  ASSERT_NE(source, nullptr);
  std::size_t read = 0;
  world().together([&] {
    for (std::vector<text::Block> blocks; source->next_round(blocks);) {
      for (const text::Block& block : blocks) read += block.text.size();
    }
  });
  EXPECT_NEAR(double(read), double(bytes.size()) / world().size(), 4);
}

TEST_F(OwnBlocks, RefuseAFileThatShrinks) {
  text::block_bytes = 2;
  const ScratchFile own("a b\nb c\nc d\n");
  const auto source = open(on_rank_0(own.path()));
  ASSERT_NE(source, nullptr);
  world().together([&] { fs::resize_file(own.path(), 6); });
  EXPECT_THAT(read_together(*source), HasSubstr("has become shorter"));
}

TEST_F(OwnBlocks, LeaveToRank0AFileThatAnotherRankSeesDifferently) {
  if (world().size() == 1) GTEST_SKIP();
  text::block_bytes = 2;
  const ScratchFile real("a b\nb c\n"), stale("x x\nx x\n");
  const fs::path shared = on_rank_0(real.path()), folder = stale.path().parent_path();
  fs::last_write_time(stale.path(), fs::last_write_time(shared));
  EXPECT_EQ(mkfifo((folder / "pipe").c_str(), S_IRWXU), 0);
  for (const fs::path& other : {stale.path(), folder / "absent", folder / "pipe", folder}) {
    const fs::path seen = world().rank() + 1 == world().size() ? other : shared;
    EXPECT_EQ(open(seen), nullptr);
    EXPECT_EQ(read_graph(seen, world()).vertex_count(), 3U);
  }
}

}  // namespace
}  // namespace sluice::test
