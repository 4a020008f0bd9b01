#pragma once

#include <algorithm>
#include <random>
#include <span>
#include <vector>

#include "harness/world.hpp"

namespace sluice::test {

/// This rank's part of vectors of one length, cut at random. Some ranks get one element or none.
class Share {
 public:
  Share(std::mt19937_64& random, std::size_t length) {
    std::vector<std::size_t> cuts{length, 0};
    for (int rank = 1; rank < world().size(); ++rank) {
      const std::size_t near = std::min(length, cuts.back() + random() % 2);
      cuts.push_back(random() % 2 == 0 ? near : random() % (length + 1));
    }
    std::sort(cuts.begin(), cuts.end());
    begin_ = cuts[world().rank()];
    size_ = cuts[world().rank() + 1] - begin_;
  }

  std::span<const double> of(std::span<const double> whole) const {
    return whole.subspan(begin_, size_);
  }

 private:
  std::size_t begin_, size_;
};

}  // namespace sluice::test
