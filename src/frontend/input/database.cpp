#include "frontend/input/database.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "frontend/input/wording.hpp"
#include "frontend/paths.hpp"
#include "io/print/json_file.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

struct Entry {
  fs::path folder, file;
  Words command;
  std::string output;
};

std::vector<Entry> read_entries(const fs::path& file) {
  const auto refusal = [&](std::string_view why) {
    return Error(Fault::bad_input,
                 fmt::format("{} is not a compilation database: {}", file.string(), why),
                 "Give a compile_commands.json from CMake, Meson or Bear, in UTF-8; rules go after "
                 "--rules.");
  };
  const nlohmann::json list =
      read_json_file(file, [&](const std::string& why) { return refusal("it " + why); });
  if (!list.is_array()) throw refusal("it is not a list");
  std::vector<Entry> entries;
  try {
    for (const nlohmann::json& entry : list) {
      const fs::path folder =
          fs::absolute(file).parent_path() / entry.at("directory").get<std::string>();
      entries.push_back({folder, folder / entry.at("file").get<std::string>(),
                         entry.contains("arguments")
                             ? entry.at("arguments").get<Words>()
                             : split_command(entry.at("command").get<std::string>()),
                         entry.value("output", "")});
    }
  } catch (const nlohmann::json::exception& failure) {
    throw refusal(fmt::format("entry {}: {}", entries.size() + 1, describe_json_error(failure)));
  }
  return entries;
}

bool is_c(const Entry& entry) {
  bool answer = entry.file.extension() == ".c";
  for (auto word = entry.command.begin(); word != entry.command.end(); ++word) {
    if (!word->starts_with("-x")) continue;
    answer = *word == "-xc" || (*word == "-x" && word + 1 != entry.command.end() && word[1] == "c");
  }
  return answer;
}

Unit unit_of(const Entry& entry, const fs::path& database) {
  Unit unit{resolved(entry.file), Unit::Kind::listed_source, {}, resolved(entry.folder)};
  std::error_code absent;
  const char* reason = fs::exists(entry.file, absent) ? "cannot be read" : "is missing";
  try {
    existing_file(entry.file,
                  fmt::format("Run the build, which may make that file, or write {} anew.",
                              database.string()));
    reason = "has a command that cannot be used";
    const Words command = expand_response_files(entry.command, entry.folder);
    unit.flags = flags_of_command(command, entry.folder);
    unit.targets = {find_build_target(command, entry.output, entry.file, unit.folder)};
  } catch (const Error& error) {
    unit.flaw.emplace(error, reason);
  }
  return unit;
}

}  // namespace

Inputs read_database(const fs::path& file, const Listener& listener) {
  std::vector<Unit> units;
  std::set<fs::path> not_c;
  for (const Entry& entry : read_entries(file)) {
    if (is_c(entry)) {
      units.push_back(unit_of(entry, file));
    } else {
      not_c.insert(resolved(entry.file));
    }
  }
  if (units.empty()) {
    throw Error(Fault::bad_input, fmt::format("{} lists no C file", file.string()),
                "Write it from a clean build of a C program; other languages are not read.");
  }
  if (!not_c.empty()) {
    listener.note(fmt::format("{} not C, and left out",
                              one_and_others(for_message(*not_c.begin()), not_c.size())));
  }
  return {std::move(units), std::move(not_c)};
}

}  // namespace sluice::frontend
