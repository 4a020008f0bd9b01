// The files that a linker may pull into one program. No step depends on the order of the files.
#pragma once

#include <vector>

#include "frontend/programs/symbol_table.hpp"

namespace sluice::frontend {

/// How a file came to be in a program. Ascending by how far its definitions are trusted.
enum class Membership : std::uint8_t {
  absent,
  possible,  ///< it is one of several choices, or may be a stub; so it hides no other definition
  certain,   ///< the program cannot do without it, so it hides the C library's, but no file's
  own,       ///< it has the program's `main`, or is in its target
};

/// By object.
using Members = std::vector<Membership>;

/// Adds what the members need. A plug-in among those is `possible`.
Members with_needed_files(const SymbolTable& table, Members members);

/// The most trusted member that defines the name with at least that linkage.
Membership best_definer(const SymbolTable::Name& name, const Members& members,
                        Symbol::Linkage least = Symbol::Linkage::weak);

}  // namespace sluice::frontend
