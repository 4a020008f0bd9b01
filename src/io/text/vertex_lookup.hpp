#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/text/table_reader.hpp"
#include "sluice/graph.hpp"

namespace sluice::text {

/// The vertices that this rank's rows of one round name, to be looked up all at once.
class VertexLookup {
 public:
  void add(std::string_view name, std::uint64_t line) {
    check_name(name, "vertex");
    names_.push_back(name);
    lines_.push_back(line);
  }
  void append(const VertexLookup& later) {
    names_.append(later.names_);
    lines_.insert(lines_.end(), later.lines_.begin(), later.lines_.end());
  }
  const std::vector<std::uint64_t>& lines() const { return lines_; }

  /// Collective. An unknown name gives `no_vertex`, and the earliest one is rejected.
  std::vector<VertexId> find(const Graph& graph, TableReader& reader) const;

 private:
  Names names_;
  std::vector<std::uint64_t> lines_;
};

}  // namespace sluice::text
