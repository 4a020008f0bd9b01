// SplitMix64 (Steele, Lea and Flood, OOPSLA 2014), and draws made from it with integers alone, so
// that every machine agrees. Make one draw per statement: C++ leaves the order of operands open.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace sluice {

enum class Stream : std::uint8_t { module, query, weight };

class Random {
 public:
  /// The numbers for one item of a stream, which need none of the items before it.
  Random(std::uint64_t seed, Stream stream, std::uint64_t item) : state_(seed) {
    state_ = next() + static_cast<std::uint64_t>(stream);
    state_ = next() + item;
    state_ = next();
  }

  std::uint64_t below(std::uint64_t bound) { return next() % bound; }
  bool percent(std::uint64_t chance) { return below(100) < chance; }

  /// Below `bound`, with a heavy tail: each number of bits is about as likely as any other.
  std::uint64_t skewed_below(std::uint64_t bound) {
    const std::uint64_t bits = below(std::bit_width(bound - 1) + 1);
    return below(std::min(bound, std::uint64_t{1} << bits));
  }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

}  // namespace sluice
