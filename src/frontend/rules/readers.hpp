// The kinds of entry in a file of rules.
#pragma once

#include <string>

#include "frontend/rules/catalogue.hpp"

namespace sluice::frontend {

/// A whole file in Sluice's own format.
void read_rules(const JsonValue& file, bool is_built_in, Catalogue& catalogue);
/// An entry of its "library".
Behaviour read_behaviour(const JsonValue& entry);

bool is_phasar(const JsonValue& file);
/// PhASAR's taint configuration, as one rule. `default_name` is for a file that gives none.
void read_phasar(const JsonValue& file, const std::string& default_name, Catalogue& catalogue);

}  // namespace sluice::frontend
