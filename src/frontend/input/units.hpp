// The files that make up the program.
#pragma once

#include <filesystem>
#include <vector>

#include "frontend/extract.hpp"
#include "frontend/input/flags.hpp"

namespace sluice::frontend {

struct Unit {
  enum class Kind { listed_source, source, ir };  ///< "listed" in a compilation database

  std::filesystem::path file;  ///< absolute, with links followed
  Kind kind;
  Words flags{};
  /// Where the names in #line directives start.
  std::filesystem::path folder{};
};

/// At least one, each file once, in the order of their paths.
std::vector<Unit> find_units(const Request& request, const Listener& listener);

}  // namespace sluice::frontend
