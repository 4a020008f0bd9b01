#include <chrono>
#include <memory>

#include <fmt/core.h>

#include "command.hpp"
#include "console.hpp"
#include "escaping.hpp"
#include "machine_flags.hpp"
#include "problem_flags.hpp"
#include "progress_line.hpp"
#include "result_summary.hpp"
#include "sluice/output_files.hpp"
#include "sluice/result_file.hpp"
#include "sluice/run_record.hpp"
#include "sluice/runtime.hpp"
#include "sluice/solver.hpp"

namespace sluice::cli {
namespace {

struct Solve {
  ProblemFlags problem;
  std::filesystem::path output;
  MachineFlags machine;
  bool quiet = false;

  void check_outputs() const;
  void run(const Communicator& world);
  void print_summary(const Communicator& world, const RunRecord& record) const;
};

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

void Solve::check_outputs() const {
  if (output == "-") {
    throw Error(Fault::bad_input, "an HDF5 result cannot go to standard output",
                "Write it to a file, and print that with 'sluice show --format tsv'.");
  }
  std::vector<std::filesystem::path> inputs;
  for (const auto& [role, file] : problem.files()) inputs.push_back(file);
  check_output(output, inputs);
  check_output(run_record_path(output), inputs);
}

void Solve::run(const Communicator& world) {
  Stopwatch watch;
  world.together([&] {
    if (!world.is_root()) return;
    check_outputs();
    problem.check();
  });
  ProgressLine progress(world.is_root() && !quiet);
  problem.send_notes_to([&](const std::string& note) {
    progress.clear();
    remark("note", note);
  });
  const Backend backend(world, machine.threads);
  if (world.is_root() && backend.ranks_per_gpu() > 1) {
    remark("note", fmt::format("up to {} ranks share a GPU; one rank for each GPU is faster",
                               backend.ranks_per_gpu()));
  }
  std::vector phases{watch.lap("start")};

  progress.show("Reading");
  Graph graph = problem.read_graph(world);
  phases.push_back(watch.lap("read graph"));
  const Queries queries = problem.read_queries(graph);
  queries.count_into(machine.resources, world);
  Analysis analysis = problem.read_analysis(graph);
  phases.push_back(watch.lap("read other inputs"));

  progress.show("Preparing");
  Solver solver(std::move(graph), std::move(analysis), machine.resources);
  ResultWriter writer(output);
  SolveReport report = solver.solve(queries, writer, [&](double done) {
    progress.show(done < 1 ? fmt::format("Solving: {}%", static_cast<int>(100 * done)) : "Writing");
  });
  progress.clear();

  report.phases.insert(report.phases.begin(), phases.begin(), phases.end());
  const RunRecord record{problem.files(), writer.sha256(), std::move(report), watch.seconds()};
  const std::string json = to_json(world, record);
  if (!world.is_root()) return;
  writer.commit(json);
  if (!quiet) print_summary(world, record);
}

void Solve::print_summary(const Communicator& world, const RunRecord& record) const {
  const SolveReport& report = record.report;
  print(fmt::format("Solved {} ({}) in {:.2f} s, on {} of {} ({}).\n",
                    counted(report.queries, "query", "queries"),
                    describe_paths(problem.options().matching, problem.options().backward),
                    record.seconds, counted(world.size(), "rank", "ranks"),
                    counted(Backend::threads(), "thread", "threads"), Backend::name()));
  if (report.layout.graph_shards > 1)
    print(fmt::format("The grid was {}.\n", describe_grid(report.layout)));
  const std::string hits = record.inputs.contains("sinks")
                               ? fmt::format(" and {}", counted(report.hits, "sink", "sinks"))
                               : "";
  print(fmt::format("Summed over the queries, reached {}{}.\n",
                    counted(report.reached, "vertex", "vertices"), hits));
  print(fmt::format("Wrote {}, result_sha256 {}\n", for_terminal(output.string()),
                    record.result_sha256));
}

}  // namespace

Command solve_command() {
  const auto solve = std::make_shared<Solve>();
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
           problem.text_flags(), solve->machine.flags()},
          [solve](const Communicator& world) { solve->run(world); }};
}

}  // namespace sluice::cli
