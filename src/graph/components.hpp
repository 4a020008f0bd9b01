#pragma once

#include <span>
#include <vector>

#include "graph/csr.hpp"

namespace sluice {

struct Components {
  Index count = 0;
  std::vector<Index> of_node;
};

/// The strongly connected components, numbered so that no edge leads to a lower number. The order
/// is depth-first: what a component reaches tends to follow it closely.
Components find_components(const Csr<>& successors);

/// The same for the rows of a Csr from `first` on, which no edge leaves. `starts` begins there.
Components find_components(std::span<const Index> starts, std::span<const Index> items,
                           Index first);

}  // namespace sluice
