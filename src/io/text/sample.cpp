#include "io/text/sample.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"

namespace sluice::text {

Sample::Sample(const std::vector<Line>& lines, Splitter splitter, const Table& table,
               const Graph* graph)
    : table_(&table), splitter_(std::move(splitter)) {
  Names names;
  Fields fields;
  for (const Line& line : lines) {
    if (splitter_.split(line.text, fields) != Flaw::none) {
      rows_.push_back({line, true, {}});
    } else if (!fields.empty()) {
      rows_.push_back({line, false, {fields.begin(), fields.end()}});
      for (const std::string_view field : fields) names.push_back(field);
    }
  }
  if (graph == nullptr) return;

  const Communicator& ranks = graph->communicator();
  const auto ids = broadcast<VertexId>(ranks, graph->find(ranks.is_root() ? names : Names()));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] != no_vertex) vertices_.emplace(names[i]);
  }
}

Misfit Sample::misfit(const Fields& fields) const {
  if (fields.empty()) return Misfit::bad_split;
  if (!table_->allows(fields.size())) return Misfit::wrong_width;
  const std::optional<std::size_t> column = table_->vertex_column;
  if (column && !is_vertex(fields[std::min(*column, fields.size() - 1)])) {
    return fields.size() == 1 ? Misfit::bad_split : Misfit::unknown_vertex;
  }
  return table_->accepts(fields) ? Misfit::none : Misfit::bad_value;
}

}  // namespace sluice::text
