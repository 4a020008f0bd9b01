#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <vector>

namespace sluice::verify {

/// The numbers of some queries, or of all, ascending. The same arguments give the same ones
/// everywhere, since the C++ standard fixes this generator's output.
class Sample {
 public:
  /// With `wanted` 0, all of them.
  Sample(std::uint64_t queries, std::uint64_t wanted, std::uint64_t seed) : size_(queries) {
    if (wanted == 0 || wanted >= queries) return;
    // Floyd's algorithm: one draw for each member, and every subset is as likely.
    std::mt19937_64 random(seed);
    std::set<std::uint64_t> drawn;
    for (std::uint64_t last = queries - wanted; last < queries; ++last) {
      if (!drawn.insert(random() % (last + 1)).second) drawn.insert(last);
    }
    members_.assign(drawn.begin(), drawn.end());
    size_ = wanted;
  }

  std::uint64_t size() const { return size_; }
  std::uint64_t operator[](std::uint64_t place) const {
    return members_.empty() ? place : members_[place];
  }
  bool contains(std::uint64_t query) const {
    return members_.empty() || std::binary_search(members_.begin(), members_.end(), query);
  }

 private:
  std::uint64_t size_;
  std::vector<std::uint64_t> members_;  // empty for all
};

}  // namespace sluice::verify
