#include <chrono>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "command.hpp"
#include "console.hpp"
#include "escaping.hpp"
#include "flags/machine_flags.hpp"
#include "flags/problem_flags.hpp"
#include "formats/plan_formats.hpp"
#include "formats/result_summary.hpp"
#include "progress_line.hpp"
#include "sluice/checkpoint.hpp"
#include "sluice/result_file.hpp"
#include "sluice/run_record.hpp"
#include "sluice/runtime.hpp"
#include "sluice/solver.hpp"

namespace sluice::cli {
namespace {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  /// The time since the last lap.
  Phase lap(const std::string& name) {
    const double begin = std::exchange(lap_end_, seconds());
    return {name, lap_end_ - begin};
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
  double lap_end_ = 0;
};

struct Solve {
  ProblemFlags problem;
  std::filesystem::path output;
  MachineFlags machine;
  std::filesystem::path checkpoint;
  std::optional<std::chrono::seconds> time_limit;
  bool quiet = false;
  std::vector<std::string> command_line;

  FlagGroup checkpoint_flags();
  void check_outputs() const;
  SolveReport solve(const Communicator& world, ResultSink& sink, Stopwatch& watch);
  void run(const Communicator& world);
  void print_summary(const Communicator& world, const RunRecord& record) const;
};

FlagGroup Solve::checkpoint_flags() {
  const Flag folder =
      folder_flag("--checkpoint", checkpoint,
                  "Save work here and resume from it; SIGUSR1 then stops with exit 75");
  const auto take_limit = [this](std::uint64_t seconds) { time_limit.emplace(seconds); };
  Flag limit = number_flag("--time-limit", 0, std::numeric_limits<int>::max(), take_limit,
                           "Stop with exit 75 after this long, once some new work is saved");
  limit.value_name = "SECONDS";
  return {"Stopping and resuming (these never change a result)", {folder, limit}};
}

void Solve::check_outputs() const {
  if (time_limit && checkpoint.empty()) {
    throw Error(Fault::bad_input, "--time-limit would stop the run with its work unsaved",
                "Add --checkpoint DIR.");
  }
  if (output == "-") {
    throw Error(Fault::bad_input, "an HDF5 result cannot go to standard output",
                "Write it to a file, and print that with 'sluice show --format tsv'.");
  }
  if (!checkpoint.empty()) prepare_checkpoint_folder(checkpoint);  // which may hold the output
  problem.check_output(output);
  problem.check_output(run_record_path(output));
}

SolveReport Solve::solve(const Communicator& world, ResultSink& sink, Stopwatch& watch) {
  ProgressLine progress(world.is_root() && !quiet);
  const auto note = [&](const std::string& text) {
    progress.clear();
    remark("note", text);
  };
  problem.print_remarks([&] { progress.clear(); });
  std::optional<StopOnSignal> stop;
  if (!checkpoint.empty()) stop.emplace(world, time_limit);
  std::vector phases{watch.lap("start")};

  progress.show("Reading");
  Graph graph = problem.read_graph(world);
  phases.push_back(watch.lap("read graph"));
  const Queries queries = problem.read_queries(graph);
  queries.count_into(machine.resources, world);
  Analysis analysis = problem.read_analysis(graph, queries);
  phases.push_back(watch.lap("read other inputs"));

  progress.show("Preparing");
  const Progress show = [&](double done) {
    progress.show(done < 1 ? fmt::format("Solving: {}%", static_cast<int>(100 * done)) : "Writing");
  };
  std::optional<ResumableJob> job;
  if (!checkpoint.empty()) job.emplace(queries, CheckpointOptions{checkpoint, note});
  Solver solver = job ? Solver(std::move(graph), std::move(analysis), machine.resources, *job)
                      : Solver(std::move(graph), std::move(analysis), machine.resources);
  if (!solver.preparation_note().empty()) note(solver.preparation_note());
  SolveReport report = job ? solver.solve(*job, sink, show) : solver.solve(queries, sink, show);
  progress.clear();
  report.phases.insert(report.phases.begin(), phases.begin(), phases.end());
  return report;
}

void Solve::run(const Communicator& world) {
  Stopwatch watch;
  on_root(world, [&] {
    check_outputs();
    problem.check();
  });
  const Backend backend(world, machine.threads);
  if (world.is_root() && backend.ranks_per_gpu() > 1) {
    remark("note", fmt::format("up to {} ranks share a GPU; one rank for each GPU is faster",
                               backend.ranks_per_gpu()));
  }
  ResultWriter writer(output);
  SolveReport report = solve(world, writer, watch);
  const RunRecord record{problem.files(), writer.sha256(), std::move(report), watch.seconds(),
                         command_line};
  const std::string json = to_json(world, record);
  if (!world.is_root()) return;
  writer.commit(json);
  if (!quiet) print_summary(world, record);
}

void Solve::print_summary(const Communicator& world, const RunRecord& record) const {
  const SolveReport& report = record.report;
  print(fmt::format("Solved {} ({}) in {:.2f} s, on {} of {} ({}).\n",
                    counted(report.queries, "query", "queries"), describe_paths(problem.options()),
                    record.seconds, counted(world.size(), "rank", "ranks"),
                    counted(Backend::threads(), "thread", "threads"), Backend::name()));
  if (report.resumed > 0)
    print(fmt::format("The checkpoint had {} of them.\n", grouped(report.resumed)));
  if (report.layout.graph_shards > 1)
    print(fmt::format("The grid was {}.\n", describe_grid(report.layout)));
  const std::string hits = record.inputs.contains("sinks") || report.hits > 0
                               ? fmt::format(" and {}", counted(report.hits, "sink", "sinks"))
                               : "";
  print(fmt::format("Summed over the queries, reached {}{}.\n",
                    counted(report.reached, "vertex", "vertices"), hits));
  print(fmt::format("Wrote {}, result_sha256 {}\n", for_terminal(output.string()),
                    record.result_sha256));
}

}  // namespace

Command solve_command(std::span<char*> arguments) {
  const auto solve = std::make_shared<Solve>();
  solve->command_line.assign(arguments.begin(), arguments.end());
  ProblemFlags& problem = solve->problem;
  const FlagGroup general{
      "Options",
      {problem.graph_argument(),
       required(file_flag("-o,--output", solve->output,
                          "The HDF5 result; FILE.run.json goes beside it")),
       switch_flag("-q,--quiet", solve->quiet, "Print no progress and no summary")}};
  return {"solve",
          "Find what each query reaches in a graph",
          "mpirun -n 4 sluice solve graph.tsv --all --weights risk.tsv -o result.h5",
          {general, problem.query_flags(), problem.path_flags(), problem.answer_flags(),
           problem.text_flags(), solve->machine.flags(), solve->checkpoint_flags()},
          [solve](const Communicator& world) { solve->run(world); }};
}

}  // namespace sluice::cli
