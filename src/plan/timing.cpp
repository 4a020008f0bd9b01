#include "plan/timing.hpp"

namespace sluice {

std::vector<Phase> expect_times(const ProblemSizes&, const Machine&, std::uint64_t graph_shards) {
  return {{"sweep", double(graph_shards)}};
}

}  // namespace sluice
