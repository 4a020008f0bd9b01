// A program that runs MPI and Kokkos itself, and keeps one Solver for many batches of queries.
// The even and the odd ranks work apart, each group on a graph of its own. Kokkos's profiling hook
// shows that no batch after the first allocates scratch, not even a larger one.
//
//   mpirun -n 4 resident_solver
#include <cstdint>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <Kokkos_Core.hpp>
#include <sluice/solver.hpp>
#include <sluice/spelling.hpp>

namespace {

int allocations = 0;

void count_allocation(Kokkos::Tools::SpaceHandle, const char*, const void*, std::uint64_t) {
  ++allocations;
}

void require(bool holds, const char* problem) {
  if (!holds) throw std::runtime_error(problem);
}

/// Chains of steps. A step hands its value to the next through a call of a helper that all share.
class Chains {
 public:
  Chains(const sluice::Communicator& ranks, int steps) : steps_(steps), graph_(build(ranks)) {
    sluice::Names names;
    for (int step = 0; step < steps; ++step) names.push_back(name_of(step));
    vertices_ = graph_.find(names);
  }

  const sluice::Graph& graph() const { return graph_; }

  /// Every step weighs a half, and the last of each chain is a sink.
  sluice::Analysis analysis() const {
    sluice::Analysis analysis;
    std::vector<sluice::VertexId>& sinks = analysis.sinks.emplace();
    for (int step = length - 1; step < steps_; step += length) sinks.push_back(vertices_[step]);
    analysis.weights.channels = {"risk"};
    if (graph_.communicator().is_root()) {
      analysis.weights.vertices = vertices_;
      analysis.weights.values.assign(vertices_.size(), 0.5);
    }
    return analysis;
  }

  /// One for each of the first steps. Rank 0 holds them all.
  sluice::Queries queries(int count) const {
    sluice::Queries queries;
    for (int step = 0; step < count && graph_.communicator().is_root(); ++step) {
      queries.add(name_of(step), {&vertices_[step], 1});
    }
    return queries;
  }

  /// The helper returns only to its caller, so a value stays in its own chain.
  void check(const sluice::Result& result, int count) const {
    require(std::ssize(result.reached) == count, "a query has no answer");
    for (int step = 0; step < count; ++step) {
      const std::uint64_t steps_reached = steps_after(step) + 1;
      const std::uint64_t in_helper = steps_after(step) > 0 ? 2 : 0;
      require(result.reached[step] == steps_reached + in_helper, "wrong count");
      require(result.scores[step] == 0.5 * static_cast<double>(steps_reached), "wrong score");
      require(result.hits.of(step).size() == 1, "wrong sinks");
    }
  }

 private:
  static constexpr int length = 10;

  static int steps_after(int step) { return length - 1 - step % length; }
  static std::string name_of(int step) { return "step " + std::to_string(step); }

  /// Any rank may add any edge.
  sluice::Graph build(const sluice::Communicator& ranks) const {
    sluice::GraphBuilder builder;
    builder.add_edge("helper.argument", "helper.result");
    for (int step = ranks.rank(); step < steps_; step += ranks.size()) {
      if (steps_after(step) == 0) continue;
      const std::string site = std::to_string(step);
      builder.add_edge(name_of(step), "helper.argument", sluice::EdgeKind::call, site);
      builder.add_edge("helper.result", name_of(step + 1), sluice::EdgeKind::ret, site);
    }
    return std::move(builder).build(ranks);
  }

  int steps_;
  sluice::Graph graph_;
  std::vector<sluice::VertexId> vertices_;  // by step
};

void serve_batches(const Chains& chains, const sluice::Resources& resources) {
  const sluice::Communicator& ranks = chains.graph().communicator();
  allocations = 0;
  sluice::Solver solver(chains.graph(), chains.analysis(), resources);
  sluice::Result result;
  const auto solve = [&](int count) {
    solver.solve(chains.queries(count), result);
    if (ranks.is_root()) chains.check(result, count);
  };

  solve(10);
  const int at_first = std::exchange(allocations, 0);
  for (const int count : {600, 1, 3000}) solve(count);
  if (ranks.is_root()) {
    std::printf("ranks %d, graph shards %d, %s: %d allocations up to the first batch, %d after\n",
                ranks.size(), resources.graph_shards,
                std::string(sluice::spell(resources.schedule)).c_str(), at_first, allocations);
  }
  require(at_first > 0, "the hook saw nothing");
  require(allocations == 0, "a later batch allocated scratch");
}

void run(MPI_Comm group, int steps) {
  const sluice::Communicator ranks(group);
  const Chains chains(ranks, steps);
  using enum sluice::Schedule;
  for (const sluice::Schedule schedule : {batches, work_graph, levels}) {
    serve_batches(chains, {.schedule = schedule, .graph_shards = 1});
    if (ranks.size() > 1)
      serve_batches(chains, {.schedule = schedule, .graph_shards = ranks.size()});
  }
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0, rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm group = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &group);
  try {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    Kokkos::Tools::Experimental::set_allocate_data_callback(count_allocation);
    run(group, rank % 2 == 0 ? 4000 : 5000);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "rank %d: %s\n", rank, error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Comm_free(&group);
  MPI_Finalize();
}
