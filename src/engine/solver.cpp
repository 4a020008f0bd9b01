#include "sluice/solver.hpp"

#include <utility>

#include "engine/engine.hpp"

namespace sluice {

struct Solver::State {
  Engine engine;
};

Solver::Solver(Graph graph, Analysis analysis, const Resources& resources) {
  const Communicator world = graph.communicator();
  world.together([&] {
    state_ = std::make_unique<State>(
        State{make_engine(std::move(graph), std::move(analysis), resources)});
  });
}

Solver::~Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;

SolveReport Solver::solve(const Queries& queries, ResultSink& sink, const Progress& progress) {
  const Engine& engine = state_->engine;
  return together(engine.grid.world,
                  [&] { return sluice::solve(engine, queries, sink, progress); });
}

}  // namespace sluice
