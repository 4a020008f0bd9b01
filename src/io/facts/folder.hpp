#pragma once

#include <array>
#include <filesystem>

#include "io/facts/schema.hpp"
#include "sluice/text_input.hpp"

namespace sluice::facts {

/// Each table's file, in the order of FactTable; empty for one that is absent.
using TableFiles = std::array<std::filesystem::path, table_count>;

/// Collective. What rank 0 finds in `folder`; an Error if that is no table, or an unknown one.
TableFiles find_tables(const std::filesystem::path& folder, const Communicator& ranks,
                       const TextOptions& options);

}  // namespace sluice::facts
