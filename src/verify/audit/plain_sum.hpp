// The sums of docs/sums.md, written a second time from that page. Nothing here may come from
// src/reduce, or a fault there would pass the audit.
#pragma once

#include <array>
#include <cstdint>

#include "sluice/sum.hpp"

namespace sluice::verify {

/// A sum with no rounding: the positive terms and the negative ones, each as one long integer in
/// units of the least double.
class LongSum {
 public:
  void add(double term);
  /// The nearest double, or on a tie the even one.
  double rounded() const;

  /// Lowest word first. A double needs 2098 bits, and the rest are for carries.
  using Integer = std::array<std::uint64_t, 34>;

 private:
  Integer positive_{}, negative_{};
};

/// Any reproducible sum.
class PlainSum {
 public:
  explicit PlainSum(SumOptions options) : options_(options) {}

  /// `place` is the term's in the list that is cut into chunks. Places must ascend.
  void add(std::uint64_t place, double term);
  double finish();

 private:
  /// (s, c) for Kahan's sum, (h, l) for double-double.
  struct Pair {
    double first = 0, second = 0;
  };

  void add_to(Pair& pair, double term) const;
  void close_chunk();

  SumOptions options_;
  LongSum exact_;
  Pair total_, chunk_;
  std::uint64_t chunk_start_ = 0;
  bool chunk_has_terms_ = false;
};

/// What a term adds to the bound on the error of a `fast` sum: n terms, added in any order, are
/// within n times the sum of these of their rounded true sum.
double error_allowance(double term);

}  // namespace sluice::verify
