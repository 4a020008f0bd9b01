#pragma once

#include <cstdint>
#include <vector>

#include "model/name_table.hpp"

namespace sluice {

struct NumberedNames {
  /// The id of the name that this rank gave at `place`. A later place has a higher id.
  std::uint64_t id_of(std::uint64_t place) const { return ids.empty() ? place : ids[place]; }

  NameTable table;
  std::vector<std::uint64_t> ids;  ///< empty on a single rank, where places are ids
};

/// Collective. The table of all the ranks' names. Each rank's are distinct and in vertex order.
NumberedNames number_names(const Communicator& ranks, Names sorted);

}  // namespace sluice
