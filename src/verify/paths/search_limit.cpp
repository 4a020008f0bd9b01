#include "verify/paths/search_limit.hpp"

#include "parallel/host_memory.hpp"
#include "parallel/interruption.hpp"
#include "sluice/error.hpp"

namespace sluice::verify {

void check_search(std::uint64_t bytes) {
  throw_if_interrupted();
  static const std::uint64_t memory = host_memory();
  if (bytes >= memory) refuse_search();
}

void refuse_search() {
  throw Error(Fault::out_of_resource, "the search for paths has outgrown the machine's memory",
              "Solve a query from the first vertex, to see whether there is a path at all.");
}

}  // namespace sluice::verify
