#pragma once

#include <string>

namespace sluice {

/// While it lives, a Kokkos Tools profiler puts what this rank does under "sluice::" and its name.
class Region {
 public:
  explicit Region(const std::string& name);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};

}  // namespace sluice
