#pragma once

#include <cstdint>
#include <span>

#include "sluice/names.hpp"
#include "support/checked.hpp"

namespace sluice {

/// The places of a list of names, with a group for each distinct name. Groups are in vertex order.
class NameGroups {
 public:
  /// Sorts on all threads, in time linear in the bytes of `names`, which hold no NUL.
  explicit NameGroups(const Names& names);

  std::size_t size() const { return starts_.size() - 1; }
  /// Ascending.
  std::span<const Index> operator[](std::size_t group) const {
    return std::span(places_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
  }

 private:
  Buffer<Index> places_, starts_;
};

}  // namespace sluice
