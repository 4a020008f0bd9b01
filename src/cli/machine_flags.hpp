#pragma once

#include <string>

#include "flag.hpp"
#include "sluice/resources.hpp"
#include "sluice/solver.hpp"

namespace sluice::cli {

/// The flags that say how to use the machine.
struct MachineFlags {
  FlagGroup flags();

  Resources resources;
  int threads = 0;
};

/// "2 query shards x 4 graph shards"
std::string describe_grid(const Layout& layout);

}  // namespace sluice::cli
