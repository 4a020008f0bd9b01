#pragma once

#include <vector>

#include "verify/paths/index_map.hpp"

namespace sluice::verify {

/// A search has one path for each context and end, so it knows a path by those.
struct Path {
  Index context = no_index, end = no_index;
};

/// A number for each of some paths.
class PathMap {
 public:
  /// `no_index` if it has none.
  Index find(Path path) const {
    return path.context < rows_.size() ? rows_[path.context].find(path.end) : no_index;
  }

  /// As in IndexMap.
  Index& operator[](Path path) {
    if (path.context >= rows_.size()) rows_.resize(std::size_t{path.context} + 1);
    return rows_[path.context][path.end];
  }

 private:
  std::vector<IndexMap> rows_;  // by context
};

}  // namespace sluice::verify
