#pragma once

#include "io/facts/folder.hpp"
#include "model/procedures.hpp"

namespace sluice::facts {

/// Collective. Throws for the first row that contradicts others, by table and then by line. If
/// there is none, gives notes on external callees and on rows that can have no effect.
void review(const Procedures& procedures, const TableFiles& files, const Communicator& ranks,
            const TextOptions& options);

}  // namespace sluice::facts
