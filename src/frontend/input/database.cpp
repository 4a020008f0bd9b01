#include "frontend/input/database.hpp"

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "frontend/input/wording.hpp"
#include "frontend/paths.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

struct Entry {
  fs::path folder, file;
  Words command;
};

std::vector<Entry> read_entries(const fs::path& file) {
  const auto refusal = [&](std::string_view problem) {
    return Error(Fault::bad_input,
                 fmt::format("{} is not a compilation database: {}", file.string(), problem),
                 "Give a compile_commands.json from CMake, Meson or Bear; rules go after --rules.");
  };
  std::vector<Entry> entries;
  try {
    const auto list = nlohmann::json::parse(std::ifstream(file));
    if (!list.is_array()) throw refusal("it is not a list");
    for (const nlohmann::json& entry : list) {
      const fs::path folder =
          fs::absolute(file).parent_path() / entry.at("directory").get<std::string>();
      entries.push_back({folder, folder / entry.at("file").get<std::string>(),
                         entry.contains("arguments")
                             ? entry.at("arguments").get<Words>()
                             : split_command(entry.at("command").get<std::string>())});
    }
  } catch (const nlohmann::json::exception& failure) {
    std::string_view problem = failure.what();
    problem.remove_prefix(problem.find(' ') + 1);  // the library's code for it
    const bool is_syntax = dynamic_cast<const nlohmann::json::parse_error*>(&failure) != nullptr;
    throw refusal(is_syntax ? problem : fmt::format("entry {}: {}", entries.size() + 1, problem));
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

}  // namespace

std::vector<Unit> read_database(const fs::path& file, const Listener& listener) {
  const std::string fix =
      fmt::format("Run the build, which may make that file, or write {} anew.", file.string());
  std::vector<Unit> units;
  std::vector<fs::path> skipped;
  for (const Entry& entry : read_entries(file)) {
    if (!is_c(entry)) {
      skipped.push_back(entry.file);
      continue;
    }
    units.push_back(
        {existing_file(entry.file, fix), Unit::Kind::listed_source,
         flags_of_command(expand_response_files(entry.command, entry.folder), entry.folder),
         resolved(entry.folder)});
  }
  if (units.empty()) {
    throw Error(Fault::bad_input, fmt::format("{} lists no C file", file.string()),
                "Write it from a clean build of a C program; other languages are not read.");
  }
  if (!skipped.empty()) {
    listener.note(fmt::format("{} not C, and left out",
                              one_and_others(for_message(resolved(skipped[0])), skipped.size())));
  }
  return units;
}

}  // namespace sluice::frontend
