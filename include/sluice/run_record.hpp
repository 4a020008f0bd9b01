// What varies between runs that give the same result; docs/results.md lists the fields.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/solver.hpp"

namespace sluice {

/// Sluice's version, such as "1.2.0".
std::string release();

/// The commit that was built, with "-dirty" if files differed from it; or "unknown".
std::string revision();

/// Several lines for people: the release, the revision, the back end and the libraries.
std::string describe_build();

/// One rank's view of a run.
struct RunRecord {
  std::map<std::string, std::filesystem::path> inputs;  ///< by role: "graph", "weights"...
  std::string result_sha256;                            ///< needed on rank 0 only
  SolveReport report;  ///< the caller may add phases of its own, the same on every rank
  double seconds = 0;  ///< of the whole run
  std::vector<std::string> command_line{};
};

/// Collective, and needs Kokkos running. The record as JSON on rank 0, with the software's versions
/// and each rank's host and peak memory; an empty string on the others.
std::string to_json(const Communicator& ranks, const RunRecord& record);

}  // namespace sluice
