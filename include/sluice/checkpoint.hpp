// Jobs that can be stopped and resumed; docs/checkpoints.md has the guarantees and the format.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "sluice/solver.hpp"

namespace sluice {

struct CheckpointOptions {
  /// Made if it is missing. Every rank must see it.
  std::filesystem::path folder;
  /// Told on rank 0 about each damaged file.
  std::function<void(const std::string&)> on_note{};
};

/// Makes the folder, or throws if it cannot be written. Calling this first finds that out early.
void prepare_checkpoint_folder(const std::filesystem::path& folder);

/// Collective. Does what a Solver and one solve would, but saves its work as it goes, and skips
/// what earlier runs of the same job have saved. A folder with another job's work is an Error.
SolveReport solve_with_checkpoint(Graph graph, Analysis analysis, const Queries& queries,
                                  const CheckpointOptions& checkpoint, ResultSink& sink,
                                  const Resources& resources = {}, const Progress& progress = {});

/// Keeps SIGUSR1 from ending the process: it now only stops a StopOnSignal, present or future.
void defer_stop_signal();

/// For programs that use neither SIGUSR1 nor SIGALRM themselves; one at a time, on every rank.
///
/// While this lives, SIGUSR1 makes Sluice's calls throw an Error of Fault::stopped. So does the
/// time limit, once solve_with_checkpoint() has saved some new work. A rank that has not left this
/// scope three seconds later deletes its unfinished files and exits with that fault's code.
class StopOnSignal {
 public:
  explicit StopOnSignal(const Communicator& ranks,
                        std::optional<std::chrono::seconds> time_limit = {});
  ~StopOnSignal();
  StopOnSignal(const StopOnSignal&) = delete;
  StopOnSignal& operator=(const StopOnSignal&) = delete;
};

}  // namespace sluice
