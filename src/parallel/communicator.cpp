#include "sluice/communicator.hpp"

#include "parallel/agreement.hpp"

namespace sluice {
namespace {

void free_handle(MPI_Comm* handle) {
  int finalized = 0;
  MPI_Finalized(&finalized);
  if (finalized == 0 && *handle != MPI_COMM_NULL) MPI_Comm_free(handle);
  delete handle;
}

}  // namespace

Communicator::Communicator(MPI_Comm ranks) : handle_(new MPI_Comm(MPI_COMM_NULL), free_handle) {
  check_mpi(MPI_Comm_dup(ranks, handle_.get()), "MPI_Comm_dup");
  check_mpi(MPI_Comm_rank(*handle_, &rank_), "MPI_Comm_rank");
  check_mpi(MPI_Comm_size(*handle_, &size_), "MPI_Comm_size");
}

}  // namespace sluice
