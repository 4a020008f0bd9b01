#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "findings/accepted_sinks.hpp"
#include "findings/sarif_keys.hpp"
#include "io/print/json_file.hpp"
#include "sluice/error.hpp"
#include "sluice/findings.hpp"

namespace sluice {
namespace {

using Json = nlohmann::json;  // which finds a member of a large object quickly

/// Null, which iterates as an empty list, if `json` is no object or lacks the key.
const Json& member(const Json& json, const char* key) {
  static const Json none;
  return json.contains(key) ? json[key] : none;
}

Error refusal(const std::filesystem::path& file, std::string_view why,
              std::string_view remedy = "Name a baseline that was written earlier") {
  return {
      Fault::bad_input, fmt::format("the baseline {} {}", file.string(), why),
      fmt::format("{}, or write one with 'sluice scan --accept' or 'sluice report --format sarif'.",
                  remedy)};
}

Json read_log(const std::filesystem::path& file) {
  Json log = read_json_file(file == "-" ? "/dev/stdin" : file, [&](const std::string& why) {
    return refusal(file, why, "Name a baseline that was written earlier, in UTF-8");
  });
  if (!member(log, "runs").is_array()) throw refusal(file, "is not SARIF: it has no runs");
  return log;
}

std::vector<std::string> read_keys(const std::filesystem::path& file, const Json& result,
                                   const char* property) {
  const auto is_allowed = [](char character) {
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') ||
           character == ':' || character == ' ';
  };
  const auto* text = member(member(result, "properties"), property).get_ptr<const std::string*>();
  if (text == nullptr || !std::ranges::all_of(*text, is_allowed)) {
    throw refusal(file,
                  fmt::format("has a result whose properties.{} is missing or damaged", property),
                  "Keep each result's properties as Sluice wrote them");
  }
  return findings::split_keys(*text);
}

findings::AcceptedSink read_sink(const std::filesystem::path& file, const Json& result) {
  using namespace findings;
  AcceptedSink sink;
  sink.sources = read_keys(file, result, sources_key);
  sink.callers = read_keys(file, result, callers_key);
  if (member(result, "properties").contains(storing_callers_key)) {
    sink.storing_callers = read_keys(file, result, storing_callers_key);
  }
  return sink;
}

bool accepts_something(const Json& result) {
  return member(result, "baselineState") != "absent" && member(result, "suppressions").empty();
}

}  // namespace

Baseline read_baseline(const std::filesystem::path& file, const Remark& on_warning,
                       const Remark& on_note) {
  using namespace findings;
  const Json log = read_log(file);
  Baseline accepted;
  bool has_own_run = false, has_whole_sinks = false;
  for (const Json& run : member(log, "runs")) {
    const bool is_own = member(member(member(run, "tool"), "driver"), "name") == tool_name;
    has_own_run |= is_own;
    for (const Json& old : member(run, "results")) {
      if (!accepts_something(old)) continue;
      const Json& fingerprints = member(old, "partialFingerprints");
      if (const Json& sink = member(fingerprints, fingerprint_key); sink.is_string()) {
        accept(accepted, sink.get<std::string>(), read_sink(file, old));
      } else if (const Json& whole = member(fingerprints, line_hash_key); whole.is_string()) {
        accepted.insert(whole.get<std::string>());  // where release 0.1 put the fingerprint
        has_whole_sinks |= is_own;
      }
    }
  }
  if (on_warning && !has_own_run) {
    on_warning(
        fmt::format("the baseline {} has no run by Sluice, and another tool's "
                    "results match no finding",
                    file.string()));
  }
  if (on_note && has_whole_sinks) {
    on_note(
        fmt::format("the baseline {} is from an older release, and accepts its sinks with any "
                    "sources and callers; write it anew, so that new ones are reported",
                    file.string()));
  }
  return accepted;
}

}  // namespace sluice
