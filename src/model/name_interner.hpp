#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "sluice/names.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Numbers distinct names in the order in which they are first seen.
class NameInterner {
 public:
  Index intern(std::string_view name);
  const Names& names() const { return names_; }
  Names take_names() &&;

 private:
  struct [[gnu::packed]] Slot {
    std::uint64_t key = 0;
    Index name = no_index;
  };
  void grow();

  Names names_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);  // open addressing; a power of two
};

}  // namespace sluice
