// What a launcher tells a process through its environment, before MPI starts.
#pragma once

#include <optional>

namespace sluice {

struct Launcher {
  int rank = 0;
  int ranks = 0;           ///< 0 if it does not say
  bool offers_mpi = true;  ///< false for srun with no MPI plug-in
};

/// Nothing for a process that none started.
std::optional<Launcher> find_launcher();

/// A variable's value, or `otherwise` if it is not set.
int number_in_environment(const char* variable, int otherwise);

}  // namespace sluice
