// Where the bytes come from, and bytes that are not lines of text.
#include <cstdio>
#include <string>

#include "harness/world.hpp"
#include "sluice/error.hpp"
#include "text/reading.hpp"

namespace sluice::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

TEST(TextFile, ReadsGzipInOneOrMoreMembers) {
  EXPECT_EQ(graph_in(gzipped("a b\nb c")), "a>b b>c");
  EXPECT_EQ(graph_in(gzipped("a b\nb ") + gzipped("c\n")), "a>b b>c");
}

TEST(TextFile, RefusesGzipThatIsCutShortAnywhere) {
  const std::string whole = gzipped("a b\nb c call 12\n");
  for (std::size_t size = 2; size < whole.size(); ++size) {
    EXPECT_THAT(graph_in(whole.substr(0, size)), HasSubstr("gzip data is cut short")) << size;
  }
}

TEST(TextFile, RefusesGzipWithAWrongChecksum) {
  std::string bytes = gzipped("a b\n");
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_THAT(graph_in(bytes), HasSubstr("gzip data is damaged"));
}

TEST(TextFile, ReadsStandardInputOnce) {
  const ScratchFile file(gzipped("a b\nb c\n"));
  if (world().is_root()) {
    EXPECT_NE(std::freopen(file.path().c_str(), "r", stdin), nullptr);
  }
  EXPECT_EQ(read_graph("-", world()).edge_count(), 2U);
  EXPECT_THAT([] { read_graph("-", world()); },
              testing::ThrowsMessage<Error>(HasSubstr("already been read")));
}

TEST(TextFile, LosesNoLineAtTheEdgeOfABuffer) {
  constexpr std::uint64_t edges = 40000;
  std::string bytes;
  for (std::uint64_t i = 0; i < edges; ++i) {
    bytes += std::to_string(i) + '\t' + std::to_string(i + 1) + "\r\n";
  }
  const Graph chain = read_graph(ScratchFile(bytes).path(), world());
  EXPECT_EQ(chain.edge_count(), edges);
  EXPECT_EQ(chain.vertex_count(), edges + 1);
  // This file ends exactly where a read does.
  EXPECT_EQ(graph_in(std::string(65536 - 4, '#') + "\na b"), "a>b");
}

TEST(TextFile, CountsEachKindOfLineEndingOnce) {
  EXPECT_EQ(graph_in("# edges\ra b\rb c\r\nc d\r"), "a>b b>c c>d");
  // The first CRLF straddles two reads.
  EXPECT_THAT(graph_in(std::string(65535, '#') + "\r\na b\r\rc\r\n"), refused_at(4, {"1 field"}));
}

TEST(TextFile, LimitsTheLengthOfALine) {
  const std::string name((1 << 20) - 2, 'x');
  EXPECT_TRUE(graph_in("a\tb\nb\t" + name + "\n") == "a>b b>" + name);
  EXPECT_THAT(graph_in("a\tb\nb\t" + name + "x\n"), refused_at(2, {"limit of 1048576 bytes"}));
  EXPECT_THAT(graph_in("a\tb\nc\nb\t" + name + "x\n"), refused_at(2, {"1 field"}));
}

TEST(TextFile, NamesWhyAFileIsNotText) {
  EXPECT_THAT(graph_in("\xFF\xFE"
                       "a\0 \0b\0\n\0"s),
              refused_at(1, {"is in UTF-16"}));
  EXPECT_THAT(graph_in("a b\nc\0 d\n"s), refused_at(2, {"NUL"}));
  EXPECT_THAT(graph_in("\x89HDF\r\n\x1a\n"), refused_at(1, {"binary"}));
  EXPECT_THAT(graph_at("/dev/zero"), HasSubstr("NUL"));
  // Latin-1, an overlong form, a surrogate, and a character cut short.
  for (const std::string name : {"caf\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xE2\x82"}) {
    EXPECT_THAT(graph_in("a b\nb " + name + "\n"), refused_at(2, {"not UTF-8"}));
  }
}

TEST(TextFile, NamesWhyAFileCannotBeOpened) {
  EXPECT_THAT(graph_at("no such file"), AllOf(HasSubstr("no such file"), HasSubstr("No such")));
  EXPECT_THAT(graph_at("."), HasSubstr("is a folder"));
}

}  // namespace
}  // namespace sluice::test
