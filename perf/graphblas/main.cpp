// Multi-source breadth-first search of the summarised graph with SuiteSparse:GraphBLAS, on all
// threads. A batch of queries is a matrix with a row for each, and a level is one masked product.
//
// Column v is vertex v inside an open call, and column V + v is the same vertex on a path that may
// still return. The second steps to the first, so the first V columns hold all that is reached.
// Same-level and unmatched paths need only those.
#include <algorithm>
#include <array>

#include "baseline/job.hpp"
#include "graphblas/handles.hpp"

namespace graphblas {
namespace {

using baseline::Job;
using baseline::Matching;
using baseline::Query;

/// Where a Boolean matrix is true.
struct Pattern {
  std::vector<GrB_Index> rows, columns;

  void add(GrB_Index row, GrB_Index column) {
    rows.push_back(row);
    columns.push_back(column);
  }

  /// Built from one scalar, the matrix stores no values.
  Matrix build(GrB_Index height, GrB_Index width) const {
    Matrix matrix = new_matrix(height, width);
    if (rows.empty()) return matrix;
    check(GxB_Matrix_build_Scalar(matrix.get(), rows.data(), columns.data(), true_scalar().get(),
                                  rows.size()));
    check(GrB_Matrix_wait(matrix.get(), GrB_MATERIALIZE));
    return matrix;
  }
};

bool has_two_layers(Matching matching) {
  return matching == Matching::partially_balanced || matching == Matching::realizable;
}

Pattern steps_of(const Job& job) {
  const baseline::Graph& graph = job.graph;
  const GrB_Index in_call = 0, may_return = has_two_layers(job.matching) ? graph.size() : 0;
  Pattern steps;
  const auto add = [&](const std::vector<baseline::Edge>& edges, GrB_Index from, GrB_Index to) {
    for (const baseline::Edge& edge : edges) steps.add(from + edge.from, to + edge.to);
  };
  add(graph.flows, in_call, in_call);
  if (job.matching == Matching::same_level) return steps;
  add(graph.calls, in_call, in_call);
  add(graph.jumps, in_call, may_return);
  add(graph.returns, may_return, may_return);
  if (job.matching == Matching::any) return steps;
  add(graph.flows, may_return, may_return);
  for (GrB_Index v = 0; v < graph.size(); ++v) steps.add(may_return + v, in_call + v);
  return steps;
}

class Searcher {
 public:
  explicit Searcher(const Job& job)
      : width_(GrB_Index{job.graph.size()} * (has_two_layers(job.matching) ? 2 : 1)),
        seed_layer_(job.matching == Matching::partially_balanced ? job.graph.size() : 0),
        steps_(steps_of(job).build(width_, width_)),
        counted_(new_vector(width_)) {
    const std::array<GrB_Index, 2> first_layer{0, job.graph.size() - 1};
    check(GrB_Vector_assign_INT64(counted_.get(), nullptr, nullptr, 1, first_layer.data(),
                                  GxB_RANGE, nullptr));
    check(GxB_Vector_Option_set(counted_.get(), GxB_SPARSITY_CONTROL, GxB_BITMAP));
  }

  /// A batch shares the cost of each level's calls and gives the threads rows. From 16 to 512
  /// queries the speed hardly changes, and the bitmap of visits grows.
  std::size_t batch_size() const {
    constexpr GrB_Index most_queries = 64, most_bytes = GrB_Index{1} << 30;
    return std::clamp<GrB_Index>(most_bytes / width_, 1, most_queries);
  }

  void count(std::span<const Query> batch, const baseline::Report& report) const {
    const GrB_Index height = batch.size();
    Pattern seeds;
    for (GrB_Index row = 0; row < height; ++row) {
      for (const baseline::Vertex seed : batch[row].seeds) seeds.add(row, seed_layer_ + seed);
    }
    const Matrix frontier = seeds.build(height, width_), visited = seeds.build(height, width_);
    const Vector counts = new_vector(height);
    // As a bitmap, `visited` takes a level in time that depends on the level alone. It starts
    // with the seeds because an assignment to an empty matrix would leave it sparse.
    check(GxB_Matrix_Option_set(visited.get(), GxB_SPARSITY_CONTROL, GxB_BITMAP));

    for (GrB_Index entries = seeds.rows.size(); entries > 0;) {
      check(GrB_Matrix_assign_BOOL(visited.get(), frontier.get(), nullptr, true, GrB_ALL, height,
                                   GrB_ALL, width_, GrB_DESC_S));
      check(GrB_mxm(frontier.get(), visited.get(), nullptr, GxB_ANY_PAIR_BOOL, frontier.get(),
                    steps_.get(), GrB_DESC_RSC));
      check(GrB_Matrix_nvals(&entries, frontier.get()));
    }
    check(GrB_mxv(counts.get(), nullptr, nullptr, GxB_PLUS_PAIR_INT64, visited.get(),
                  counted_.get(), nullptr));
    for (GrB_Index row = 0; row < height; ++row) {
      std::uint64_t reached = 0;
      check(GrB_Vector_extractElement_UINT64(&reached, counts.get(), row));
      report(reached, {});
    }
  }

 private:
  GrB_Index width_, seed_layer_;
  Matrix steps_;
  Vector counted_;  ///< has an entry for each column of the first layer
};

baseline::Search prepare(const Job& job) {
  if (job.wants_sets) throw std::runtime_error("this solver only counts; leave out 'sets'");
  check(GrB_init(GrB_NONBLOCKING));
  return [&job, searcher = Searcher(job)](const baseline::Report& report) {
    for (std::span<const Query> rest = job.queries; !rest.empty();) {
      const std::size_t size = std::min(rest.size(), searcher.batch_size());
      searcher.count(rest.first(size), report);
      rest = rest.subspan(size);
    }
  };
}

}  // namespace
}  // namespace graphblas

int main(int argc, char** argv) { return baseline::run_solver(argc, argv, graphblas::prepare); }
