#pragma once

#include <string>
#include <vector>

#include "findings/hits.hpp"

namespace sluice::findings {

/// See Report::omissions.
std::vector<std::string> describe_omissions(const Graph& graph, const Hits& hits);

}  // namespace sluice::findings
