// SHA-256 of bytes that are spread over ranks. It cannot be split, so one rank hashes them all. But
// the ranks spell their own parts at once, and different digests go to different ranks.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/names.hpp"
#include "support/sha256.hpp"

namespace sluice {

/// Each add() appends a *section*: the ranks' parts, in rank order. All ranks make the same calls.
class SpreadDigest {
 public:
  explicit SpreadDigest(const Communicator& ranks) : ranks_(ranks) {}

  /// Each name, followed by a NUL.
  void add_names(const Names& names) {
    add_names(names, names.size(), [](std::size_t index) { return index; });
  }
  /// The same for `names[place_of(0)]` to `names[place_of(count - 1)]`.
  template <class PlaceOf>
  void add_names(const Names& names, std::size_t count, PlaceOf place_of) {
    spell_names(names, count, place_of,
                [&](std::string_view text) { copy(std::as_bytes(std::span(text))); });
    end_section();
  }

  /// They must stay as they are until finish().
  template <class Number>
  void add_numbers(std::span<const Number> numbers) {
    ranks_.size() == 1 ? alone_.add_numbers(numbers) : sections_.push_back(std::as_bytes(numbers));
  }
  /// `number(0)` to `number(count - 1)`.
  template <class NumberAt>
  void add_numbers(std::size_t count, NumberAt number) {
    std::array<std::uint64_t, 1 << 11> piece;
    for (std::size_t first = 0; first < count; first += piece.size()) {
      const std::size_t size = std::min(piece.size(), count - first);
      for (std::size_t i = 0; i < size; ++i) piece[i] = number(first + i);
      copy(std::as_bytes(std::span(piece).first(size)));
    }
    end_section();
  }

  /// Collective. The values of all the `digests`, on every rank.
  static std::vector<std::string> finish(std::span<SpreadDigest> digests);

 private:
  void copy(std::span<const std::byte> bytes);
  void end_section();
  /// Of no more digests than there are ranks.
  static void hash_at_once(std::span<SpreadDigest> digests, std::vector<std::string>& values);

  const Communicator& ranks_;
  Sha256 alone_;  // a lone rank hashes as it goes, and keeps nothing
  std::vector<std::span<const std::byte>> sections_;
  std::vector<Buffer<std::byte>> copies_;
  Buffer<std::byte> open_copy_;
};

}  // namespace sluice
