// SARIF 2.1.0, by the OASIS standard, within the limits of GitHub's code scanning.
#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <utf8.h>

#include "console.hpp"
#include "report_formats.hpp"
#include "sluice/run_record.hpp"

namespace sluice::cli {
namespace {

using Json = nlohmann::json;

/// The one kind of fingerprint that GitHub reads.
constexpr const char* fingerprint_key = "primaryLocationLineHash";
constexpr std::size_t most_results = 25'000, most_tags = 20;

/// Braces would be placeholders, and brackets links.
Json message(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '{' || character == '}') escaped += character;
    if (character == '[' || character == ']' || character == '\\') escaped += '\\';
    escaped += character;
  }
  return {{"text", escaped}};
}

bool is_word_character(unsigned char character) {
  return std::isalnum(character) != 0 || character == '_';
}

Json artifact(const std::string& file) {
  std::string uri;
  for (const unsigned char byte : file) {
    const bool is_plain = is_word_character(byte) || byte == '/' || byte == '.' || byte == '-';
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  if (file.starts_with('/')) return {{"uri", "file://" + uri}};
  return {{"uri", uri}, {"uriBaseId", "%SRCROOT%"}};
}

/// The word at the place, or else one character. SARIF counts columns in UTF-16.
Json region(const std::string& code, const SourceMap::Place& place) {
  if (place.column == 0) return {{"startLine", place.line}};
  const std::size_t start = std::min<std::size_t>(place.column - 1, code.size());
  const std::size_t column =
      utf8::utf8to16(utf8::replace_invalid(code.substr(0, start))).size() + place.column - start;
  std::size_t length = 0;
  while (start + length < code.size() && is_word_character(code[start + length])) ++length;
  return {{"startLine", place.line},
          {"startColumn", column},
          {"endLine", place.line},
          {"endColumn", column + std::max<std::size_t>(length, 1)}};
}

Json location(const SourceMap& map, const SourceMap::Place& place) {
  Json json = Json::object();
  if (const std::string& function = map.texts[place.function]; !function.empty()) {
    json["logicalLocations"].push_back({{"name", function}, {"kind", "function"}});
  }
  if (map.texts[place.file].empty()) return json;
  Json& physical = json["physicalLocation"];
  physical["artifactLocation"] = artifact(map.texts[place.file]);
  if (place.line != 0) physical["region"] = region(map.texts[place.code], place);
  return json;
}

Json location(const SourceMap& map, const Step& step) {
  Json json = location(map, step.place);
  json["message"] = message(step.text);
  return json;
}

/// GitHub reads these as high, medium and low.
double severity_of(const SourceMap::Rule& rule) {
  return rule.level == "error" ? 8 : rule.level == "warning" ? 5 : 2;
}

Json descriptor(const SourceMap::Rule& rule) {
  std::vector<std::string> tags{"security"};
  for (const std::uint32_t cwe : std::set(rule.cwes.begin(), rule.cwes.end())) {
    if (tags.size() < most_tags) tags.push_back(fmt::format("external/cwe/cwe-{:03}", cwe));
  }
  const Json help = message(rule.help.empty() ? title_of(rule) : rule.help);
  return {{"id", rule.id},
          {"shortDescription", message(title_of(rule))},
          {"fullDescription", help},
          {"help", help},
          {"defaultConfiguration", {{"level", rule.level}}},
          {"properties",
           {{"tags", tags}, {"security-severity", fmt::format("{:.1f}", severity_of(rule))}}}};
}

Json result(const Report& report, const Finding& finding) {
  const SourceMap& map = report.map;
  Json json{{"ruleId", finding.rule->id},
            {"ruleIndex", finding.rule - map.rules.data()},
            {"level", finding.rule->level},
            {"message", message(finding.message + '.')},
            {"locations", Json::array({location(map, finding.place)})},
            {"partialFingerprints", {{fingerprint_key, finding.fingerprint}}},
            {"properties", {{"sources", finding.sources.size()}}}};
  if (report.known) json["baselineState"] = "new";
  const auto relate = [&](const Step& source) {
    Json& related = json["relatedLocations"];
    related.push_back(location(map, source));
    related.back()["id"] = related.size();
  };
  for (const std::vector<Step>& path : finding.paths) {
    relate(path.front());
    Json flow;
    for (const Step& step : path) {
      flow["locations"].push_back(
          {{"location", location(map, step)}, {"nestingLevel", step.depth}});
    }
    json["codeFlows"].push_back({{"threadFlows", Json::array({std::move(flow)})}});
  }
  for (const Step& source : finding.more_sources) relate(source);
  return json;
}

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Null, which iterates as an empty list, if `json` is no object or lacks the key.
const Json& member(const Json& json, const char* key) {
  static const Json none;
  return json.contains(key) ? json[key] : none;
}

}  // namespace

void print_report_as_sarif(const Report& report) {
  const SourceMap& map = report.map;
  Json notifications = Json::array(), rules = Json::array();
  const auto notify = [&](const std::string& text) {
    notifications.push_back({{"level", "warning"}, {"message", message(text)}});
  };
  for (const std::string& omission : report.omissions) notify(omission);
  if (const std::string unknown = describe_unknown_calls(map); !unknown.empty()) notify(unknown);
  for (const SourceMap::Rule& rule : map.rules) rules.push_back(descriptor(rule));

  std::vector<const Finding*> kept;
  for (const Finding& finding : report.findings) kept.push_back(&finding);
  if (kept.size() > most_results) {
    std::stable_sort(kept.begin(), kept.end(), [](const Finding* a, const Finding* b) {
      return severity_of(*a->rule) > severity_of(*b->rule);
    });
    const std::string warning = fmt::format(
        "SARIF has only the {} most severe of {} findings, since GitHub takes no more; "
        "--format text has them all.",
        grouped(most_results), grouped(kept.size()));
    kept.resize(most_results);
    notify(warning);
    remark("warning", warning);
  }

  const Json driver{{"name", "Sluice"}, {"version", release()}, {"rules", rules}};
  const Json invocation{{"executionSuccessful", true},
                        {"toolExecutionNotifications", notifications}};
  const Json properties{{"unknownCalls", map.unknown_calls},
                        {"unresolvedCalls", map.unresolved_calls}};
  // The results can be too many to build first.
  print(fmt::format(
      R"({{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
      R"("runs":[{{"tool":{{"driver":{}}},"invocations":[{}],"properties":{},)"
      R"("columnKind":"utf16CodeUnits","results":[)",
      text_of(driver), text_of(invocation), text_of(properties)));
  const char* separator = "\n";
  for (const Finding* finding : kept) {
    print(std::exchange(separator, ",\n") + text_of(result(report, *finding)));
  }
  print("\n]}]}\n");
}

std::set<std::string> read_baseline(const std::filesystem::path& file) {
  const auto refuse = [&](std::string_view why, const char* fix) {
    return Error(Fault::bad_input, fmt::format("the baseline {} {}", file.string(), why), fix);
  };
  constexpr const char* make_one =
      "Name a file that an earlier 'sluice report --format sarif' wrote, and write to another.";
  std::ostringstream content;
  errno = 0;
  if (!(content << std::ifstream(file == "-" ? "/dev/stdin" : file, std::ios::binary).rdbuf())) {
    if (errno == 0) throw refuse("is empty", make_one);
    throw refuse(fmt::format("cannot be read: {}", std::strerror(errno)), make_one);
  }
  const std::string text = std::move(content).str();
  if (text.find('\0') != std::string::npos) {
    throw refuse("holds a NUL byte, as binary and UTF-16 files do", "Save it as SARIF in UTF-8.");
  }
  Json log;
  try {
    log = Json::parse(text);
  } catch (const Json::exception& error) {
    throw refuse(fmt::format("is not JSON: {}", error.what()), make_one);
  }
  if (!member(log, "runs").is_array()) throw refuse("is not SARIF: it has no runs", make_one);

  std::set<std::string> fingerprints;
  for (const Json& run : member(log, "runs")) {
    for (const Json& old : member(run, "results")) {
      const Json& fingerprint = member(member(old, "partialFingerprints"), fingerprint_key);
      if (fingerprint.is_string() && member(old, "baselineState") != "absent") {
        fingerprints.insert(fingerprint.get<std::string>());
      }
    }
  }
  const Json& runs = member(log, "runs");
  if (std::none_of(runs.begin(), runs.end(), [](const Json& run) {
        return member(member(member(run, "tool"), "driver"), "name") == "Sluice";
      })) {
    remark("warning", fmt::format("the baseline {} has no run by Sluice, and another tool's "
                                  "results match no finding",
                                  file.string()));
  }
  return fingerprints;
}

}  // namespace sluice::cli
