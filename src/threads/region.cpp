#include "threads/region.hpp"

#include "support/kokkos.hpp"

namespace sluice {

Region::Region(const std::string& name) { Kokkos::Profiling::pushRegion("sluice::" + name); }

Region::~Region() { Kokkos::Profiling::popRegion(); }

}  // namespace sluice
