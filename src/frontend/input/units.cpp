#include "frontend/input/units.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "frontend/input/database.hpp"
#include "frontend/input/wording.hpp"
#include "frontend/paths.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

std::vector<Unit> units_of(const fs::path& input, const Listener& listener) {
  const fs::path file = existing_file(input, "Check the file's name and permissions.");
  const fs::path extension = input.extension();
  if (extension == ".c") return {{file, Unit::Kind::source, {}, file.parent_path()}};
  if (extension == ".ll" || extension == ".bc") return {{file, Unit::Kind::ir}};
  if (extension == ".json") return read_database(input, listener);
  throw Error(Fault::bad_input,
              fmt::format("{} is not C, LLVM IR or a compilation database", input.string()),
              "Give files that end in .c, .ll, .bc or .json, and put Clang's flags after '--'.");
}

}  // namespace

std::vector<Unit> find_units(const Request& request, const Listener& listener) {
  std::vector<Unit> listed;
  for (const fs::path& input : request.inputs) {
    for (Unit& unit : units_of(input, listener)) listed.push_back(std::move(unit));
  }
  std::sort(listed.begin(), listed.end(), [](const Unit& a, const Unit& b) {
    return std::tie(a.file, a.kind, a.flags, a.folder) <
           std::tie(b.file, b.kind, b.flags, b.folder);
  });

  std::vector<Unit> units;
  std::size_t ambiguous = 0;
  fs::path example;
  for (Unit& unit : listed) {
    if (units.empty() || units.back().file != unit.file) {
      units.push_back(std::move(unit));
    } else if (unit.kind == units.back().kind && unit.flags != units.back().flags &&
               unit.file != example) {
      ++ambiguous;
      example = unit.file;
    }
  }
  if (ambiguous != 0) {
    listener.note(fmt::format("{} listed with several sets of flags, of which one is used",
                              one_and_others(for_message(example), ambiguous)));
  }

  const Words flags = flags_of_user(request.clang_flags, fs::current_path());
  for (Unit& unit : units) unit.flags.insert(unit.flags.end(), flags.begin(), flags.end());
  return units;
}

}  // namespace sluice::frontend
