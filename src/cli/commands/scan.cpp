#include <array>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "allocation.hpp"
#include "command.hpp"
#include "flags/extract_flags.hpp"
#include "flags/machine_flags.hpp"
#include "flags/project_file.hpp"
#include "flags/report_flags.hpp"
#include "front_end.hpp"
#include "scratch_folder.hpp"
#include "sluice/graph_file.hpp"
#include "sluice/result_file.hpp"
#include "sluice/runtime.hpp"
#include "sluice/solver.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* usual_config = "sluice.json";
constexpr const char *graph_name = "graph.h5", *result_name = "result.h5";

struct Scan {
  ExtractFlags extract;
  MachineFlags machine;
  ReportFlags findings;
  ProjectFile project;
  fs::path config, kept;
  bool accepts = false, has_no_gate = false;
  int exit_code = 0;

  std::vector<FlagGroup> groups();
  void read_config();
  void check();
  void solve(const Communicator& world, const fs::path& graph_file, const fs::path& result) const;
  void run(const Communicator& world);
};

std::vector<FlagGroup> Scan::groups() {
  std::vector<FlagGroup> of_extract = extract.groups();
  FlagGroup general = std::move(of_extract.front());
  std::erase_if(general.flags, [](const Flag& flag) { return flag.names == "--list-unknown"; });
  general.flags.push_back(only(of_extract.back(), {"--order-budget"}).flags.at(0));
  general.flags.push_back(
      folder_flag("--keep", kept, "Leave graph.h5 and result.h5 here, for audit and explain"));

  std::vector<FlagGroup> all =
      project.share({general, findings.flags(), only(machine.flags(), {"--threads", "--memory"})});
  all[0].flags.push_back(file_flag(
      "--config", config, "The project's flags and rules (default: sluice.json, if it is here)"));
  all[1].flags.push_back(
      switch_flag("--accept", accepts, "Write all the findings to the baseline"));
  all[1].flags.push_back(switch_flag("--no-gate", has_no_gate,
                                     "Set aside the project's baseline and --fail-on-findings"));
  return all;
}

void Scan::read_config() {
  std::error_code absent;
  if (config.empty() && fs::exists(fs::symlink_status(usual_config, absent))) config = usual_config;
  if (config.empty()) return;
  const std::vector<std::string> clang_flags = project.apply(config);
  extract.clang_flags.insert(extract.clang_flags.begin(), clang_flags.begin(), clang_flags.end());
  const auto is_config = [&](const fs::path& file) { return fs::equivalent(file, config, absent); };
  if (std::ranges::none_of(extract.rule_files, is_config)) extract.rule_files.push_back(config);
}

void Scan::check() {
  if (extract.inputs.empty()) {
    throw Error(Fault::bad_input, "there is nothing to scan",
                fmt::format("Name compile_commands.json or some C files, here or in {}.",
                            config.empty() ? usual_config : config.string()));
  }
  if (has_no_gate) findings.drop_gate();
  if (accepts) findings.accept_all();
  std::vector<fs::path> inputs = extract.inputs;
  inputs.insert(inputs.end(), extract.rule_files.begin(), extract.rule_files.end());
  findings.prepare(inputs);
  std::error_code failure;
  if (!kept.empty()) fs::create_directories(kept, failure);
  if (failure) {
    throw Error(Fault::bad_input,
                fmt::format("cannot make the folder {}: {}", kept.string(), failure.message()),
                "Give --keep a folder that you can write to.");
  }
}

void Scan::solve(const Communicator& world, const fs::path& graph_file,
                 const fs::path& result) const {
  const Backend backend(world, machine.threads);
  Graph graph = load_graph(graph_file, world);
  const Queries queries = Queries::of_sources(graph);
  Resources resources = machine.resources;
  queries.count_into(resources, world);
  Analysis analysis;
  if (graph.sink_count() != 0) analysis.sinks = graph.sinks();
  ResultWriter writer(result);
  Solver(std::move(graph), std::move(analysis), resources).solve(queries, writer);
  writer.commit();
}

void Scan::run(const Communicator& world) {
  read_config();
  check();
  std::optional<ScratchFolder> scratch;
  if (kept.empty()) scratch.emplace(std::vector<std::string>{graph_name, result_name});
  const fs::path folder = scratch ? scratch->path() : kept;

  extract.output = folder / graph_name;
  exit_code = run_front_end(extract.words(), /*shows_summary=*/false);
  if (exit_code != 0) return;
  solve(world, extract.output, folder / result_name);
  prefer_small_footprint();
  findings.report(folder / result_name, extract.output);
}

}  // namespace

Command scan_command() {
  const auto scan = std::make_shared<Scan>();
  return on_one_rank(
      {.name = "scan",
       .summary =
           "Find where untrusted input can do harm in a C program: extract, solve and report",
       .example =
           "sluice scan build/compile_commands.json --baseline accepted.sarif --fail-on-findings",
       .groups = scan->groups(),
       .run = [scan](const Communicator& world) { scan->run(world); },
       .passed = [scan] { return scan->findings.has_passed(); },
       .exit_code = [scan] { return scan->exit_code; },
       .take_after_dashes =
           [scan](const std::string& word) { scan->extract.clang_flags.push_back(word); }});
}

}  // namespace sluice::cli
