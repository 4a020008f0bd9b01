#include "verify/paths/length_table.hpp"

#include <array>
#include <map>
#include <random>
#include <set>
#include <utility>

#include <gtest/gtest.h>

namespace sluice::verify {
namespace {

TEST(LengthTable, AgreesWithAMapOnLengthsOfEverySize) {
  constexpr Index rows = 5, keys = 3000;
  constexpr std::array<std::uint64_t, 6> borders{
      4, 1U << 30, 1U << 31, std::uint64_t{1} << 32, std::uint64_t{1} << 63, uncountable - 3};
  std::mt19937_64 random(1);
  LengthTable table;
  std::array<std::map<Index, std::uint64_t>, rows> plain;
  std::set<std::pair<Index, Index>> final;
  for (int turn = 0; turn < 50'000; ++turn) {
    const auto row = Index(random() % rows), key = Index(no_index - 1 - random() % keys);
    const std::uint64_t length = borders.at(random() % borders.size()) - 4 + random() % 8;
    const bool is_new = !plain.at(row).contains(key), is_final = final.contains({row, key});
    const LengthTable::Known known = table.find(row, key);
    ASSERT_EQ(known.was_offered(), !is_new);
    ASSERT_EQ(known.is_final, is_final);
    ASSERT_TRUE(is_new || known.length == plain.at(row).at(key));

    const bool is_taken = is_new || (!is_final && length < known.length);
    ASSERT_EQ(table.offer(row, key, length), is_taken);
    if (is_taken) plain.at(row)[key] = length;
    if (random() % 4 != 0) continue;
    table.make_final(row, key);
    final.emplace(row, key);
  }
  std::size_t size = 0;
  for (Index row = 0; row < rows; ++row) {
    std::map<Index, std::uint64_t> listed;
    table.for_each_in(row, [&](Index key, std::uint64_t length) { listed.emplace(key, length); });
    EXPECT_EQ(listed, plain.at(row));
    size += listed.size();
  }
  EXPECT_EQ(table.size(), size);
}

}  // namespace
}  // namespace sluice::verify
