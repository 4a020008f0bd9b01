#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/extract.hpp"
#include "frontend/link/program.hpp"
#include "frontend/programs/object_file.hpp"
#include "frontend/value_flow.hpp"

namespace sluice::frontend {

struct Analysis {
  ValueFlow flow{};
  /// Of all the programs. A call counts once for each that has it.
  Coverage coverage{};
  std::vector<Summary::Program> programs{};
  /// Each counts once, however many programs and copies have it.
  std::uint64_t files = 0, functions = 0;
  bool has_exports = false;  ///< some function is there for other programs to call
  std::optional<std::string> sign_of_library{};  ///< see find_sign_of_library
};

/// Links and analyses each program by itself, and joins the results. `objects` are by path.
Analysis analyse_programs(std::vector<ObjectFile> objects, const RuleSet& rules,
                          const Limits& limits, const Listener& listener);

}  // namespace sluice::frontend
