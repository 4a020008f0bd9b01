#include <algorithm>
#include <array>
#include <cstdlib>

#include "parallel/agreement.hpp"
#include "sluice/runtime.hpp"

namespace sluice {
namespace {

// Starting MPI takes longer than many whole solves, so a lone process does without it. SLURM's own
// variables prove nothing: a batch script has them too, with no launcher.
bool started_by_launcher() {
  constexpr std::array variables{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK",   "PMI_RANK",
                                 "MV2_COMM_WORLD_SIZE",  "PALS_RANKID", "ALPS_APP_PE"};
  return std::any_of(variables.begin(), variables.end(),
                     [](const char* variable) { return std::getenv(variable) != nullptr; });
}

}  // namespace

Launch::Launch() {
  if (!started_by_launcher()) return;
  int provided = 0;
  check_mpi(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided), "MPI_Init_thread");
  world_ = Communicator(MPI_COMM_WORLD);
}

Launch::~Launch() {
  if (world_.native() == MPI_COMM_NULL) return;
  world_ = {};
  MPI_Finalize();
}

}  // namespace sluice
