#include "io/facts/folder.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "io/files/table_name.hpp"
#include "io/text/characters.hpp"
#include "io/text/line_source.hpp"
#include "model/name_exchange.hpp"

namespace sluice::facts {
namespace {

namespace fs = std::filesystem;
using text::display_name;

std::string known_tables() {
  std::string list;
  for (const Schema& schema : schemas()) {
    list += fmt::format("{}{}.facts", list.empty() ? "" : ", ", schema.name);
  }
  return list;
}

/// Sorted, so that no message depends on the file system's order.
std::vector<std::string> file_names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code failure;
  for (fs::directory_iterator file(folder, failure), end; file != end; file.increment(failure)) {
    names.push_back(file->path().filename().string());
  }
  if (failure) {
    throw Error(Fault::bad_input,
                fmt::format("cannot list {}: {}", display_name(folder), failure.message()),
                "Check the folder's path and permissions.");
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Removes the table's file from `names` and returns it, or nothing if it has none.
std::string take_file(const Schema& schema, const fs::path& folder,
                      std::vector<std::string>& names) {
  for (const char* const kind : table_kinds) {
    std::string found;
    for (const char* const suffix : table_suffixes) {
      const std::string name = fmt::format("{}{}{}", schema.name, kind, suffix);
      if (std::erase(names, name) == 0) continue;
      if (!found.empty()) {
        throw Error(Fault::bad_input,
                    fmt::format("{} has both {} and {}", display_name(folder), found, name),
                    "Remove one of them.");
      }
      found = name;
    }
    if (!found.empty()) return found;
  }
  return "";
}

Names choose_files(const fs::path& folder, const TextOptions& options) {
  std::vector<std::string> others = file_names_in(folder);
  Names chosen;
  for (const Schema& schema : schemas()) chosen.push_back(take_file(schema, folder, others));
  const bool has_csv_tables = chosen.bytes().find(".csv") != std::string_view::npos;
  for (const std::string& name : others) {
    if (is_named_as_table(name, ".facts")) {
      throw Error(Fault::bad_input, fmt::format("unknown table {}", display_name(folder / name)),
                  fmt::format("Move it away, or give it one of the names {}.", known_tables()));
    }
    if (!options.on_note) continue;
    // An absent table is no error, so one saved as cfg.tsv or cfgs.csv would go unnoticed.
    const bool is_csv = is_named_as_table(name, ".csv");
    std::string reason = is_csv && has_csv_tables ? "since no table has that name" : "";
    for (std::size_t table = 0; table < table_count; ++table) {
      const std::string_view stem = schemas()[table].name;
      if (!text::is_word(name.substr(0, name.find('.')), stem)) continue;
      if (chosen[table].empty()) {
        reason = fmt::format("and with no {}.facts that table is empty", stem);
      } else if (is_csv) {
        reason = fmt::format("since {} is", chosen[table]);
      }
    }
    if (reason.empty()) continue;
    options.on_note(fmt::format("{} is not read, {}", display_name(folder / name), reason));
  }
  if (chosen.bytes().empty()) {
    throw Error(Fault::bad_input,
                fmt::format("{} is a folder with no .facts tables", display_name(folder)),
                fmt::format("Name a graph file, or a folder with some of {}.", known_tables()));
  }
  return chosen;
}

}  // namespace

TableFiles find_tables(const fs::path& folder, const Communicator& ranks,
                       const TextOptions& options) {
  const Names names = all_gather(ranks, ranks.is_root() ? choose_files(folder, options) : Names());
  TableFiles files;
  for (std::size_t table = 0; table < table_count; ++table) {
    if (!names[table].empty()) files[table] = folder / names[table];
  }
  return files;
}

}  // namespace sluice::facts
