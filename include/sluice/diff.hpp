// Compares two result files by the names of their queries, channels and vertices.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sluice/names.hpp"

namespace sluice {

/// A root attribute: an option, or an input's digest. It is empty in a file that lacks it.
struct SettingChange {
  std::string name, before, after;
};

struct ScoreChange {
  std::string channel;
  double before = 0, after = 0;
  std::uint64_t ulps = 0;  ///< steps from one double to the other
};

struct NameChanges {
  Names added, removed;

  bool empty() const { return added.empty() && removed.empty(); }
};

struct QueryChange {
  std::string name;
  /// An added query has only the second, a removed one only the first, and neither has more.
  std::optional<std::uint64_t> reached_before{}, reached_after{};
  std::vector<ScoreChange> scores{};
  NameChanges sinks{}, vertices{};
};

struct DiffReport {
  std::uint64_t added = 0, removed = 0, changed = 0, unchanged = 0;  ///< queries
  std::vector<SettingChange> settings;
  Names compared;     ///< what both files have, of "reached", "scores", "sinks" and "vertices"
  NameChanges lists;  ///< "sinks" and "vertices", if only one file has them
  NameChanges channels;
  std::vector<ScoreChange> totals;

  /// Other inputs and options may well give the same answers.
  bool same_answers() const {
    return added + removed + changed == 0 && lists.empty() && channels.empty() && totals.empty();
  }
};

/// Calls `on_change` in the order of the first file's queries, then for those that the second adds.
/// Before any call, an Error if either file does not match its digest. Not collective.
DiffReport diff(const std::filesystem::path& before, const std::filesystem::path& after,
                const std::function<void(const QueryChange&)>& on_change);

}  // namespace sluice
