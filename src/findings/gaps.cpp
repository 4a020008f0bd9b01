// Sentences on what can hide findings.
#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/print/wording.hpp"
#include "sluice/findings.hpp"

namespace sluice {
namespace {

constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
constexpr std::size_t few_names = 3, few_caveats = 10;

std::string list_of(std::vector<std::string> names, std::size_t most) {
  if (names.size() > most) {
    const std::size_t more = names.size() - most;
    names.resize(most);
    names.push_back(fmt::format("and {} more", grouped(more)));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::string describe_calls(const SourceMap& map, std::size_t most) {
  std::vector<std::pair<std::string, std::uint64_t>> calls(map.unknown_calls.begin(),
                                                           map.unknown_calls.end());
  std::stable_sort(calls.begin(), calls.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  if (map.unresolved_calls != 0) calls.emplace_back("no known target", map.unresolved_calls);
  if (calls.empty()) return {};
  std::uint64_t total = 0;
  std::vector<std::string> listed;
  for (const auto& [function, count] : calls) {
    total += count;
    listed.push_back(fmt::format("{} ({})", function, grouped(count)));
  }
  return fmt::format("{} to unknown functions may hide flows: {}.", counted(total, "call", "calls"),
                     list_of(listed, most));
}

void add_files_left_out(std::vector<std::string>& gaps, const SourceMap& map, std::size_t most) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const auto& [file, reason] : map.left_out) by_reason[reason].push_back(file);
  for (const auto& [reason, files] : by_reason) {
    // These are no surprise, but the user has to be told of each file that failed.
    const bool is_expected = reason == "excluded" || reason == "is not C";
    gaps.push_back(fmt::format("{} left out{}: {}.",
                               counted(files.size(), "file was", "files were"),
                               reason.empty() ? "" : fmt::format(" ({})", reason),
                               list_of(files, is_expected ? most : all)));
  }
}

}  // namespace

std::string describe_unknown_calls(const SourceMap& map) { return describe_calls(map, all); }

std::vector<std::string> describe_gaps(const Report& report, Wording wording) {
  const SourceMap& map = report.map;
  const bool is_brief = wording == Wording::brief;
  std::vector<std::string> gaps = report.omissions;
  if (report.of_other_threats != 0) {
    gaps.push_back(fmt::format("--sources left out {} that only other sources reach.",
                               counted(report.of_other_threats, "finding", "findings")));
  }
  add_files_left_out(gaps, map, is_brief ? few_names : all);
  const std::size_t shown = std::min(map.caveats.size(), is_brief ? few_caveats : all);
  gaps.insert(gaps.end(), map.caveats.data(), map.caveats.data() + shown);
  if (const std::size_t more = map.caveats.size() - shown; more != 0) {
    gaps.push_back(
        fmt::format("--format sarif lists {}.", counted(more, "more caveat", "more caveats")));
  }
  if (std::string calls = describe_calls(map, is_brief ? few_names : all); !calls.empty()) {
    gaps.push_back(std::move(calls));
  }
  return gaps;
}

}  // namespace sluice
