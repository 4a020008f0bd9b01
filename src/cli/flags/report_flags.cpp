#include "flags/report_flags.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "formats/report_text.hpp"
#include "sluice/output_files.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

std::set<Threat> parse_threats(const std::vector<std::string>& words) {
  std::set<Threat> threats;
  for (const std::string& word : words) {
    const std::optional<Threat> threat = parse<Threat>(word);
    if (!threat) {
      throw Error(Fault::bad_input, fmt::format("--sources cannot be '{}'", fmt::join(words, ",")),
                  "Give it any of remote, local and operator, with commas between them.");
    }
    threats.insert(*threat);
  }
  return threats;
}

SourceMap read_map(const fs::path& graph) {
  if (std::optional<SourceMap> map = read_source_map(graph)) return std::move(*map);
  throw Error(
      Fault::bad_input, fmt::format("{} has no rules and no source lines", graph.string()),
      "Name a graph that 'sluice extract' or 'sluice import --places' wrote, or use 'sluice show' "
      "and 'sluice explain'.");
}

}  // namespace

FlagGroup ReportFlags::flags() {
  return {"The report",
          {word_flag(
               "--format", {"text", "sarif"}, [this](std::size_t word) { is_sarif_ = word == 1; },
               "(default text)"),
           file_flag("-o,--output", output_,
                     "Write the report here; with SARIF, the text still goes to standard output"),
           switch_flag("--paths", has_paths_, "End the text with each finding's paths"),
           list_flag(
               "--sources", [this](const auto& words) { options_.threats = parse_threats(words); },
               "Count only these of remote,local,operator (default all)"),
           file_flag("--baseline", baseline_, "Leave out the findings that this SARIF file has"),
           switch_flag("--fail-on-findings", fails_on_findings_, "Exit 1 if any is reported")}};
}

void ReportFlags::accept_all() {
  if (baseline_.empty()) {
    throw Error(Fault::bad_input, "--accept has no baseline to write", "Add --baseline FILE.");
  }
  // A baseline is often written anew because it is damaged, but any other file may be a slip.
  std::error_code absent;
  if (baseline_.extension() != ".sarif" && fs::is_regular_file(baseline_, absent) &&
      !fs::is_empty(baseline_, absent)) {
    read_baseline(baseline_);
  }
  output_ = std::exchange(baseline_, {});
  is_sarif_ = true;
  fails_on_findings_ = false;
}

void ReportFlags::prepare(std::vector<fs::path> inputs) {
  // `-o *.c`, with the output's name forgotten, or a source that only a database names.
  if (output_.extension() == ".c" || output_.extension() == ".h") {
    throw Error(Fault::bad_input,
                fmt::format("the output {} is named like a source file", output_.string()),
                "Give it a name that ends in .sarif or .txt.");
  }
  if (!baseline_.empty()) inputs.push_back(baseline_ == "-" ? "/dev/stdin" : baseline_);
  if (has_output_file()) check_output(output_, inputs);
  if (baseline_.empty()) return;
  options_.baseline = read_baseline(baseline_, remarks_as("warning"), remarks_as("note"));
}

void ReportFlags::report(const fs::path& result, const fs::path& graph,
                         const ReadInputs& read_inputs) {
  options_.graph_name = graph.string();
  options_.on_note = remarks_as("note");
  const SourceMap map = read_map(graph);
  const Report made = make_report(result, graph, map, read_inputs, options_);
  has_findings_ = !made.findings.empty();

  const auto produce = [&](const std::function<void(std::string_view)>& write) {
    is_sarif_ ? write_sarif(made, write, remarks_as("warning"))
              : write_report_as_text(made, has_paths_, write);
  };
  if (!has_output_file()) return produce(print);
  write_output(output_, produce);
  if (is_sarif_) write_report_as_text(made, has_paths_, print);  // so a log shows why it failed
}

}  // namespace sluice::cli
