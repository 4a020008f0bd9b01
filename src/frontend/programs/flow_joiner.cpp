#include "frontend/programs/flow_joiner.hpp"

#include <algorithm>

#include "model/graph_data.hpp"

namespace sluice::frontend {
namespace {

using Id = ValueFlow::Id;

/// Between a path and the number of its copy. No path or label has one.
constexpr char copy_mark = '\0';

}  // namespace

void number_copy(UnitCode& code, Index copy) {
  std::map<Index, Index> numbered{{0, 0}};
  const auto renumber = [&](Place& place) {
    const auto [entry, is_new] = numbered.try_emplace(place.file, Index(code.texts.size()));
    if (is_new) code.texts.push_back(code.texts[place.file] + copy_mark + std::to_string(copy));
    place.file = entry->second;
  };
  for (Procedure& procedure : code.procedures) {
    renumber(procedure.place);
    for (Statement& statement : procedure.statements) renumber(statement.place);
  }
}

/// One flow on its way into the joined one.
class FlowJoiner::Addition {
 public:
  Addition(FlowJoiner& joiner, const ValueFlow& flow)
      : joiner_(joiner),
        joined_(joiner.joined_),
        flow_(flow),
        ids_(flow.vertices.size(), no_index) {
    for (const std::string& text : flow.texts) {
      texts_.push_back(joiner.texts_(text.substr(0, text.find(copy_mark))));
    }
  }

  void run() {
    joined_.marks.resize(flow_.marks.size());
    for (Index rule = 0; rule < flow_.marks.size(); ++rule) add_marks(rule);
    // In their old order, which decides between paths that are equally good.
    for (Id vertex = 0; vertex < ids_.size(); ++vertex) id_of(vertex);
    const Index first_site = checked_index(joined_.sites.size(), "calls");
    for (const Place& site : flow_.sites) joined_.sites.push_back(place_of(site));
    for (const auto& [from, to, kind, site] : flow_.edges) {
      joined_.edges.push_back(
          {ids_[from], ids_[to], kind, has_site(kind) ? first_site + site : site});
    }
    joined_.ordered_cells += flow_.ordered_cells;
    joined_.shared_cells += flow_.shared_cells;
  }

 private:
  Place place_of(const Place& own) const {
    return {texts_[own.file], texts_[own.function], own.line, own.column};
  }

  Id id_of(Id vertex) {
    if (ids_[vertex] == no_index) {
      const auto& [place, label, doubt] = flow_.vertices[vertex];
      ids_[vertex] = checked_index(joined_.vertices.size(), "vertices");
      joined_.vertices.push_back({place_of(place), texts_[label], doubt});
    }
    return ids_[vertex];
  }

  void add_marks(Index rule) {
    const ValueFlow::Marks& own = flow_.marks[rule];
    ValueFlow::Marks& all = joined_.marks[rule];
    for (std::size_t i = 0; i < own.sources.size(); ++i) {
      const std::size_t position = add_mark(own.sources[i], rule, /*is_sink=*/false);
      all.threats.resize(all.sources.size(), own.threats[i]);
      all.threats[position] = std::min(all.threats[position], own.threats[i]);
    }
    for (const Id sink : own.sinks) add_mark(sink, rule, /*is_sink=*/true);
    for (const Id cut : own.cuts) all.cuts.push_back(id_of(cut));
  }

  /// Gives its position among the rule's sources or sinks.
  std::size_t add_mark(Id vertex, Index rule, bool is_sink) {
    std::vector<Id>& list = is_sink ? joined_.marks[rule].sinks : joined_.marks[rule].sources;
    const ValueFlow::Vertex& own = flow_.vertices[vertex];
    if (own.place.line != 0) {
      const auto& [file, copy] = file_and_copy(own.place.file);
      Place place = place_of(own.place);
      place.file = file;
      const Twins twins{rule, is_sink, place, texts_[own.label]};
      std::vector<std::size_t>& positions = joiner_.positions_[twins];
      if (const std::size_t number = counts_[{twins, copy}]++; number < positions.size()) {
        ids_[vertex] = list[positions[number]];
        return positions[number];
      }
      positions.push_back(list.size());
    }
    list.push_back(id_of(vertex));
    return list.size() - 1;
  }

  const std::pair<Index, std::string>& file_and_copy(Index text) {
    const auto [entry, is_new] = files_.try_emplace(text);
    if (is_new) {
      const std::string& path = joiner_.texts_[texts_[text]];
      entry->second = {joiner_.files_(joiner_.identify_(path)),
                       flow_.texts[text].substr(path.size())};
    }
    return entry->second;
  }

  FlowJoiner& joiner_;
  ValueFlow& joined_;
  const ValueFlow& flow_;
  std::vector<Id> ids_;  // no_index until added
  std::vector<Index> texts_;
  std::map<Index, std::pair<Index, std::string>> files_;
  std::map<std::pair<Twins, std::string>, std::size_t> counts_;  // within each copy
};

void FlowJoiner::add(const ValueFlow& flow) { Addition(*this, flow).run(); }

ValueFlow FlowJoiner::finish() && {
  joined_.texts = std::move(texts_).take();
  return std::move(joined_);
}

}  // namespace sluice::frontend
