// Digests of bytes that are spread over the ranks, against those of the joined bytes.
#include "model/spread_digest.hpp"

#include <random>

#include <gtest/gtest.h>

#include "harness/world.hpp"

namespace sluice::test {
namespace {

// There are more digests than ranks, and parts from nothing to several messages long.
TEST(SpreadDigest, EqualsThatOfTheJoinedParts) {
  constexpr std::size_t count = 7;
  std::mt19937_64 random(3);
  std::vector<SpreadDigest> digests;
  std::vector<std::vector<std::uint64_t>> kept(count);
  std::vector<std::string> expected;
  for (std::vector<std::uint64_t>& own_numbers : kept) {
    Names own_names;
    Sha256 plain;
    for (int rank = 0; rank < world().size(); ++rank) {
      for (std::uint64_t left = random() % 4; left > 0; --left) {
        const std::string name = std::to_string(random());
        plain.add_text(name + '\0');
        if (rank == world().rank()) own_names.push_back(name);
      }
    }
    for (int rank = 0; rank < world().size(); ++rank) {
      std::vector<std::uint64_t> numbers(random() % 3 == 0 ? 0 : random() % 300'000);
      for (std::uint64_t& number : numbers) number = random();
      plain.add_numbers(std::span<const std::uint64_t>(numbers));
      if (rank == world().rank()) own_numbers = numbers;
    }
    expected.push_back(plain.finish());

    SpreadDigest& digest = digests.emplace_back(world());
    digest.add_names(own_names);
    if (digests.size() % 2 == 0) {
      digest.add_numbers<std::uint64_t>(own_numbers);
    } else {
      digest.add_numbers(own_numbers.size(), [&](std::size_t i) { return own_numbers[i]; });
    }
  }
  EXPECT_EQ(SpreadDigest::finish(digests), expected);
}

}  // namespace
}  // namespace sluice::test
