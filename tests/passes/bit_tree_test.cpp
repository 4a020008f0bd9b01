#include "kernels/bit_tree.hpp"

#include <set>

#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

/// A BitTree on the device, which a team changes.
class SharedTree {
 public:
  explicit SharedTree(Index size)
      : words_(filled<Word>("test::words", BitTree::words_for(size), 0)), size_(size) {}

  void change(const std::vector<Index>& listed, bool inserts) const {
    const BitTree bits = tree();
    const DeviceArray<Index> indices = to_device(listed);
    launch_teams(
        "test::change", 1, grain().team_size, KOKKOS_LAMBDA(const Teammate& teammate) {
          const Team self(teammate);
          for (Index i = self.rank(); i < indices.size(); i += self.size()) {
            inserts ? bits.insert(self, indices(i)) : bits.remove(self, indices(i));
          }
        });
  }

  std::vector<Index> next_from(const std::vector<Index>& firsts) const {
    const BitTree bits = tree();
    const DeviceArray<Index> found = to_device(firsts);
    for_each(
        "test::next", found.size(), KOKKOS_LAMBDA(Index i) { found(i) = bits.next(found(i)); });
    return to_host(found);
  }

 private:
  BitTree tree() const { return {{words_.data(), words_.size()}, size_}; }

  DeviceArray<Word> words_;
  Index size_;
};

/// Runs of neighbours, which share words, at both ends and anywhere between.
std::vector<Index> some_indices(std::mt19937_64& random, Index size) {
  std::vector<Index> indices;
  for (std::uint64_t runs = random() % 12; runs > 0; --runs) {
    Index index = runs == 11 ? 0 : runs == 10 ? size - 1 : Index(random() % size);
    for (std::uint64_t left = 1 + random() % 50; left > 0 && index < size; --left) {
      indices.push_back(index);
      index += Index(random() % 5);
    }
  }
  return indices;
}

void expect_like_a_set(std::mt19937_64& random, Index size) {
  const SharedTree tree(size);
  std::set<Index> plain;
  for (int round = 0; round < 30; ++round) {
    const std::vector<Index> added = some_indices(random, size);
    std::vector<Index> removed = some_indices(random, size);
    plain.insert(added.begin(), added.end());
    for (const Index index : plain) {
      if (round % 3 == 2 || random() % 2 == 0) removed.push_back(index);
    }
    for (const Index index : removed) plain.erase(index);
    tree.change(added, true);
    tree.change(removed, false);

    std::vector<Index> firsts{0, size}, expected;
    firsts.insert(firsts.end(), removed.begin(), removed.end());
    for (const Index index : plain) firsts.insert(firsts.end(), {index, index + 1});
    for (const Index first : firsts) {
      const auto next = plain.lower_bound(first);
      expected.push_back(next == plain.end() ? no_index : *next);
    }
    ASSERT_EQ(tree.next_from(firsts), expected);
  }
}

TEST(BitTree, FindsTheNextIndexLikeASet) {
  std::mt19937_64 random(1);
  // These lie at the borders of each level, and the last has several words in the top one.
  for (const Index size : {1, 63, 64, 65, 4095, 4096, 4097, 1 << 18, 1 << 24, 3 << 24}) {
    SCOPED_TRACE(size);
    in_each_grain([&] { expect_like_a_set(random, size); });
  }
}

}  // namespace
}  // namespace sluice::test
