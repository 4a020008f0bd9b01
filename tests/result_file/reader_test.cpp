#include <fstream>

#include "result_file/sample.hpp"

namespace sluice::test {
namespace {

void overwrite(const std::filesystem::path& file, const std::string& bytes) {
  std::filesystem::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
}

TEST_F(ResultFile, ReadsBackEveryColumn) {
  for (const std::size_t queries : {0, 1, 333}) {
    write(sample_result(queries));
    EXPECT_TRUE(same(read(), sample_result(queries))) << queries << " queries";
  }
}

TEST_F(ResultFile, ReadsBackCountsAloneAndAnEmptyListOfSinks) {
  Result result;
  result.header.queries = 2;
  result.queries = {"a", "b"};
  result.reached = {1, 0};
  write(result);
  EXPECT_TRUE(same(read(), result));

  result.header.hits = ListShape{};
  result.hits.offsets = {0, 0, 0};
  write(result);
  EXPECT_TRUE(same(read(), result));
}

TEST_F(ResultFile, PadsShortNamesAndReadsThemBackWhole) {
  Result result;
  result.header.queries = 3;
  result.reached = {1, 2, 3};
  for (const std::size_t longest : {4, 32, 33}) {
    result.queries = {"é ", "", std::string(longest, 'x')};
    result.header.longest_name = longest;
    write(result);
    EXPECT_EQ(read().queries, result.queries);
    EXPECT_EQ(read().header.longest_name, longest <= 32 ? longest : 0);
  }
  result.header.longest_name = 32;
  EXPECT_THAT([&] { write(result); }, fails_with(Fault::bad_input, "more than 32 bytes"));
}

TEST_F(ResultFile, SkipsListEntriesAndReadsThemInParts) {
  Result result = sample_result(20);
  write(result);
  const ResultReader reader(file);
  EXPECT_THAT(reader.read(IntegerColumn::set_vertices, 5, 9),
              testing::ElementsAreArray(&result.sets.entries[5], 9));
  EXPECT_THAT([&] { reader.read(IntegerColumn::reached, 20, 1); },
              fails_with(Fault::bad_input, "has only 20 rows"));
  result.hits.entries.clear();
  result.sets.entries.clear();
  EXPECT_TRUE(same(read(ListEntries::skip), result));
}

TEST_F(ResultFile, RefusesListsThatPointOutsideThemselves) {
  const auto refused = [&](auto change, const std::string& words) {
    Result result = sample_result(20);
    change(result.sets);
    write(result);
    EXPECT_THAT([&] { read(); }, fails_with(Fault::bad_input, words));
  };
  refused([](Result::Lists& sets) { sets.entries[3] = sets.names.size(); }, "out of range");
  refused([](Result::Lists& sets) { ++sets.offsets.back(); }, "out of range");
  refused([](Result::Lists& sets) { sets.offsets[10] = 0; }, "out of order");
}

TEST_F(ResultFile, RefusesEveryTruncation) {
  write(sample_result(4));
  const std::string whole = bytes_of(file);
  for (std::size_t size = 0; size < whole.size(); size += 97) {
    overwrite(file, whole.substr(0, size));
    EXPECT_THAT([&] { read(); }, fails_with(Fault::bad_input, file.string())) << size << " bytes";
  }
}

TEST_F(ResultFile, DamageNeverGivesOtherValues) {
  const Result result = sample_result(4);
  write(result);
  const std::string whole = bytes_of(file);
  int refused = 0;
  for (std::size_t at = 0; at + 16 <= whole.size(); at += 11) {
    std::string damaged = whole;
    if (at % 2 == 0) damaged[at] ^= 0x40;
    if (at % 2 == 1) damaged.replace(at, 16, 16, '\0');
    overwrite(file, damaged);
    try {
      Result found = read();
      found.header.digests = result.header.digests;  // only the inputs can vouch for these
      EXPECT_TRUE(same(found, result)) << "byte " << at;
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::bad_input);
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace sluice::test
