// Whether a result belongs to these inputs. The functions are collective, and give every rank the
// same discrepancies.
#pragma once

#include <vector>

#include "sluice/audit.hpp"
#include "sluice/result_file.hpp"

namespace sluice::verify {

std::vector<Discrepancy> compare_graph_digest(const ResultHeader& header, const Graph& graph);

std::vector<Discrepancy> compare_source_map(const ResultHeader& header, const Graph& graph);
std::vector<Discrepancy> compare_input_digests(const ResultHeader& header, const Graph& graph,
                                               const AuditInputs& inputs);

/// The first wrong name in each column of names, and lists that are missing or have stray entries.
std::vector<Discrepancy> compare_names(const ResultReader& reader, const Graph& graph,
                                       const AuditInputs& inputs);

}  // namespace sluice::verify
