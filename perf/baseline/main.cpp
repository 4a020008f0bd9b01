// The baseline: one depth-first search of the summarised graph for each query, on one thread.
#include "baseline/job.hpp"

namespace baseline {
namespace {

/// The most freedom with which a path has come to a vertex. A path may take a return until it opens
/// a call, and again after a jump.
enum class State : std::uint8_t { unseen, in_call, may_return };

class Searcher {
 public:
  explicit Searcher(const Job& job)
      : matching_(job.matching),
        flows_(job.graph.size(), job.graph.flows),
        calls_(job.graph.size(), job.graph.calls),
        returns_(job.graph.size(), job.graph.returns),
        jumps_(job.graph.size(), job.graph.jumps),
        states_(job.graph.size(), State::unseen) {}

  /// Valid until the next call.
  std::span<const Vertex> reach(const Query& query) {
    for (const Vertex vertex : reached_) states_[vertex] = State::unseen;
    reached_.clear();
    const bool climbs = matching_ == Matching::partially_balanced || matching_ == Matching::any;
    for (const Vertex seed : query.seeds) arrive(seed, climbs ? State::may_return : State::in_call);

    // The freer paths go first, so that only a jump can make a vertex be expanded twice.
    while (!free_.empty() || !bound_.empty()) {
      const State state = free_.empty() ? State::in_call : State::may_return;
      std::vector<Vertex>& stack = stack_of(state);
      const Vertex vertex = stack.back();
      stack.pop_back();
      if (states_[vertex] == state) expand(vertex, state);
    }
    return reached_;
  }

 private:
  std::vector<Vertex>& stack_of(State state) { return state == State::may_return ? free_ : bound_; }

  void arrive(Vertex vertex, State state) {
    if (states_[vertex] >= state) return;
    if (states_[vertex] == State::unseen) reached_.push_back(vertex);
    states_[vertex] = state;
    stack_of(state).push_back(vertex);
  }

  void expand(Vertex vertex, State state) {
    const auto follow = [&](const Adjacency& edges, State after) {
      for (const auto& arc : edges[vertex]) arrive(arc.to, after);
    };
    follow(flows_, state);
    if (matching_ == Matching::same_level) return;
    follow(calls_, matching_ == Matching::any ? State::may_return : State::in_call);
    follow(jumps_, State::may_return);
    if (state == State::may_return) follow(returns_, State::may_return);
  }

  Matching matching_;
  Adjacency flows_, calls_, returns_, jumps_;
  std::vector<State> states_;
  std::vector<Vertex> reached_, free_, bound_;
};

Search prepare(const Job& job) {
  return [&job, searcher = Searcher(job)](const Report& report) mutable {
    for (const Query& query : job.queries) {
      const std::span<const Vertex> reached = searcher.reach(query);
      report(reached.size(), reached);
    }
  };
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::run_solver(argc, argv, baseline::prepare); }
