// What varies between runs that give the same result; docs/results.md lists the fields.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sluice/communicator.hpp"
#include "sluice/solver.hpp"

namespace sluice {

/// Sluice's version, such as "1.2.0".
std::string release();

/// One rank's view of a run.
struct RunRecord {
  std::map<std::string, std::filesystem::path> inputs;  ///< by role: "graph", "weights"...
  std::string result_sha256;                            ///< needed on rank 0 only
  SolveReport report;  ///< the caller may add phases of its own, the same on every rank
  double seconds = 0;  ///< of the whole run
};

/// Collective, and needs Kokkos running. The record as JSON on rank 0, with the software's versions
/// and each rank's host and peak memory; an empty string on the others.
std::string to_json(const Communicator& ranks, const RunRecord& record);

}  // namespace sluice
