#include "diff_formats.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "console.hpp"
#include "json_text.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

const char* kind_of(const QueryChange& change) {
  if (!change.reached_before) return "added";
  return change.reached_after ? "changed" : "removed";
}

void print_line(std::string_view title, std::string_view text) {
  print(fmt::format("{:<9}{}\n", title, for_terminal(text)));
}

std::string describe(const ScoreChange& score) {
  return fmt::format("{}: {} -> {} ({})", score.channel, score.before, score.after,
                     counted(score.ulps, "ulp", "ulps"));
}

std::string first_few(const Names& names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 5);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += fmt::format("{}'{}'", i == 0 ? "" : ", ", names[i]);
  if (shown < names.size()) text += fmt::format(" and {} more", grouped(names.size() - shown));
  return text;
}

void print_names(std::string_view title, std::string_view things, const NameChanges& changes) {
  if (!changes.removed.empty()) {
    print_line(title, fmt::format("{} only in A: {}", things, first_few(changes.removed)));
  }
  if (!changes.added.empty()) {
    print_line(title, fmt::format("{} only in B: {}", things, first_few(changes.added)));
  }
}

void print_query(const QueryChange& change) {
  print_line(kind_of(change), fmt::format("query '{}'", change.name));
  const auto &before = change.reached_before, &after = change.reached_after;
  if (before && after && before != after) {
    print_line("", fmt::format("  reached: {} -> {}", grouped(*before), grouped(*after)));
  }
  for (const ScoreChange& score : change.scores) print_line("", "  score " + describe(score));
  print_names("", "  sinks", change.sinks);
  print_names("", "  vertices", change.vertices);
}

void print_setting(const SettingChange& setting) {
  const std::size_t digest = setting.name.find("_sha256");
  if (digest == std::string::npos) {
    return print_line("Option",
                      fmt::format("{}: {} -> {}", setting.name, setting.before, setting.after));
  }
  const auto shorten = [](const std::string& hex) {
    return hex.empty() ? "none" : hex.substr(0, 12);
  };
  print_line("Input", fmt::format("{}: {} -> {}", setting.name.substr(0, digest),
                                  shorten(setting.before), shorten(setting.after)));
}

bool has_only_counts(const DiffReport& report) { return report.compared.size() == 1; }

void print_summary(const DiffReport& report) {
  for (const SettingChange& setting : report.settings) print_setting(setting);
  print_names("Answers", "channels", report.channels);
  print_names("Answers", "lists", report.lists);
  for (const ScoreChange& total : report.totals) print_line("Total", describe(total));
  print_line("Queries", fmt::format("{} added, {} removed, {} changed, {} unchanged",
                                    grouped(report.added), grouped(report.removed),
                                    grouped(report.changed), grouped(report.unchanged)));
  print_line("Compared", has_only_counts(report)
                             ? "only counts: equal counts may hide different sets, which "
                               "'solve --sets' would record"
                             : joined(report.compared, ", ", for_terminal));
  print(report.same_answers() ? "The answers are the same.\n" : "The answers differ.\n");
}

std::string as_json(const std::optional<std::uint64_t>& count) {
  return count ? std::to_string(*count) : "null";
}

std::string as_json(const NameChanges& changes) {
  return fmt::format(R"({{"added":{},"removed":{}}})", json_array(changes.added, for_json),
                     json_array(changes.removed, for_json));
}

std::string as_json(const std::vector<ScoreChange>& scores) {
  return json_array(scores, [](const ScoreChange& score) {
    return fmt::format(R"({{"channel":{},"a":{},"b":{},"ulps":{}}})", for_json(score.channel),
                       json_number(score.before), json_number(score.after), score.ulps);
  });
}

std::string as_json(const std::vector<SettingChange>& settings) {
  return json_array(settings, [](const SettingChange& setting) {
    return fmt::format(R"({{"name":{},"a":{},"b":{}}})", for_json(setting.name),
                       json_text_or_null(setting.before), json_text_or_null(setting.after));
  });
}

std::string as_json(const QueryChange& change) {
  return fmt::format(
      R"({{"name":{},"change":"{}","reached":{{"a":{},"b":{}}},"scores":{},"sinks":{},)"
      R"("vertices":{}}})",
      for_json(change.name), kind_of(change), as_json(change.reached_before),
      as_json(change.reached_after), as_json(change.scores), as_json(change.sinks),
      as_json(change.vertices));
}

}  // namespace

DiffReport print_diff_as_text(const fs::path& before, const fs::path& after, std::uint64_t top) {
  std::uint64_t seen = 0;
  DiffReport report = diff(before, after, [&](const QueryChange& change) {
    if (seen++ < top) print_query(change);
  });
  if (seen > top) {
    print_line("...", fmt::format("{} not listed; --top N lists more",
                                  counted(seen - top, "query is", "queries are")));
  }
  print_summary(report);
  return report;
}

DiffReport print_diff_as_json(const fs::path& before, const fs::path& after) {
  // Nothing is printed until both files have proved whole.
  constexpr std::string_view opening = R"({"queries":[)";
  bool has_begun = false;
  DiffReport report = diff(before, after, [&](const QueryChange& change) {
    print(fmt::format("{}\n{}", std::exchange(has_begun, true) ? "," : opening, as_json(change)));
  });
  print(fmt::format("{}\n],", has_begun ? "" : opening));
  print(fmt::format(R"("same":{},"added":{},"removed":{},"changed":{},"unchanged":{},)",
                    report.same_answers(), report.added, report.removed, report.changed,
                    report.unchanged));
  print(fmt::format(R"("compared":{},"only_counts":{},"settings":{},"channels":{},"lists":{},)",
                    json_array(report.compared, for_json), has_only_counts(report),
                    as_json(report.settings), as_json(report.channels), as_json(report.lists)));
  print(fmt::format("\"totals\":{}}}\n", as_json(report.totals)));
  return report;
}

}  // namespace sluice::cli
