// What `report` prints and reads; docs/report.md defines the formats.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "report_findings.hpp"

namespace sluice::cli {

struct Report {
  const SourceMap& map;
  std::vector<Finding> findings;
  std::vector<std::string> omissions;  ///< see describe_omissions()
  /// How many findings are left out because the baseline has them, if there is a baseline.
  std::optional<std::uint64_t> known{};
};

/// Both print to standard output.
void print_report_as_text(const Report& report);
void print_report_as_sarif(const Report& report);

/// A sentence on the calls that can hide a flow, or an empty string if there are none.
std::string describe_unknown_calls(const SourceMap& map);

/// The fingerprints in a SARIF file.
std::set<std::string> read_baseline(const std::filesystem::path& file);

}  // namespace sluice::cli
