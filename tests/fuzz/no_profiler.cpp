// The fuzzer is built without Kokkos, so its regions tell no profiler.
#include "threads/region.hpp"

sluice::Region::Region(const std::string& /*name*/) {}

sluice::Region::~Region() {}
