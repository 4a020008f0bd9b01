#pragma once

#include <functional>
#include <memory>

#include <mpi.h>

namespace sluice {

/// The ranks that work together: an MPI communicator, or a single process that never calls MPI.
/// Copies share one handle. A function documented as collective must be called by all the ranks.
class Communicator {
 public:
  /// This process alone.
  Communicator() = default;

  /// Collective. Duplicates `ranks`, so Sluice's messages never meet the caller's.
  explicit Communicator(MPI_Comm ranks);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_root() const { return rank_ == 0; }

  /// MPI_COMM_NULL for a single process.
  MPI_Comm native() const { return handle_ ? *handle_ : MPI_COMM_NULL; }

  /// Collective. Runs `work`; if it throws on any rank, throws the lowest such rank's Error on all
  /// of them, so none is left waiting. `work` may call Sluice's collectives on this communicator.
  void together(const std::function<void()>& work) const;

 private:
  std::shared_ptr<MPI_Comm> handle_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace sluice
