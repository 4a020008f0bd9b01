#include "frontend/output/assemble.hpp"

#include "frontend/output/map_texts.hpp"
#include "frontend/output/namer.hpp"
#include "frontend/output/rule_part.hpp"
#include "model/graph_data.hpp"
#include "model/numbered_draft.hpp"

namespace sluice::frontend {
namespace {

class Assembly {
 public:
  Assembly(const ValueFlow& flow, std::span<const Rule> rules, SourceFiles& files);

  /// The rule's copy of the flow, which also leads to the sinks of the rules that share it.
  void add_part(Index rule, const RuleParts& parts);
  MappedGraph finish() &&;

 private:
  struct Original {
    ValueFlow::Id vertex;
    Index rule;
  };

  void start_rule(Index rule);
  /// Made on first use within a part, for the rule that was started last.
  Index copy_of(ValueFlow::Id vertex);
  Index site_of(const ValueFlow::Edge& edge);
  void map_vertices(std::span<const Index> ids);

  const ValueFlow& flow_;
  std::span<const Rule> rules_;
  Namer namer_;
  MapTexts texts_;
  Index rule_ = 0;
  std::vector<Index> copies_, drafted_sites_;  // no_index until used

  NumberedDraft draft_;
  std::vector<Original> originals_;  // by vertex of the draft
  std::vector<Threat> threats_;      // by source of the draft
  SourceMap map_;
  std::vector<Summary::RulePart> parts_;  // by rule
};

Assembly::Assembly(const ValueFlow& flow, std::span<const Rule> rules, SourceFiles& files)
    : flow_(flow),
      rules_(rules),
      namer_(flow, files),
      texts_(flow, files),
      drafted_sites_(flow.sites.size(), no_index) {
  for (const Rule& rule : rules) {
    const ValueFlow::Marks& marks = flow.marks[parts_.size()];
    map_.rules.push_back({rule.id, rule.title, rule.help, rule.level, rule.cwes, rule.parent});
    parts_.push_back({rule.id, marks.sources.size(), marks.sinks.size(), 0});
  }
}

void Assembly::start_rule(Index rule) {
  rule_ = rule;
  namer_.start_rule(rules_[rule].id);
}

Index Assembly::copy_of(ValueFlow::Id vertex) {
  Index& copy = copies_[vertex];
  if (copy == no_index) {
    copy = checked_index(draft_.vertices.size(), "vertices");
    draft_.vertices.push_back(namer_.name_vertex(vertex));
    originals_.push_back({vertex, rule_});
    ++parts_[rule_].vertices;
  }
  return copy;
}

Index Assembly::site_of(const ValueFlow::Edge& edge) {
  if (!has_site(edge.kind)) return 0;
  Index& drafted = drafted_sites_[edge.site];
  if (drafted == no_index) {
    drafted = Index(draft_.sites.size());
    const std::string_view name = namer_.name_site(edge.site);
    draft_.sites.push_back(name);
    map_.sites.emplace(name, texts_.place(flow_.sites[edge.site]));
  }
  return drafted;
}

void Assembly::add_part(Index rule, const RuleParts& parts) {
  copies_.assign(flow_.vertices.size(), no_index);
  ValueFlow::Marks marks = flow_.marks[rule];
  for (Index lesser = 0; lesser < rules_.size(); ++lesser) {
    if (!rules_[lesser].shares_part || rules_[lesser].parent != rules_[rule].id) continue;
    start_rule(lesser);
    for (const ValueFlow::Id sink : flow_.marks[lesser].sinks) {
      marks.sinks.push_back(sink);
      copy_of(sink);
    }
  }

  start_rule(rule);
  // These come first, to get the plain names.
  for (const ValueFlow::Id vertex : marks.sources) draft_.sources.push_back(copy_of(vertex));
  threats_.insert(threats_.end(), marks.threats.begin(), marks.threats.end());
  for (const ValueFlow::Id vertex : marks.sinks) draft_.sinks.push_back(copy_of(vertex));
  const std::vector<ValueFlow::Edge> edges = parts.edges_of(marks);
  std::vector<NumberedDraft::Edge>& copied = draft_.edges.emplace_back();
  copied.reserve(edges.size());
  for (const ValueFlow::Edge& edge : edges) {
    copied.push_back({copy_of(edge.from), copy_of(edge.to), edge.kind, site_of(edge)});
  }
}

/// `ids` are the graph's, for the vertices of the draft.
void Assembly::map_vertices(std::span<const Index> ids) {
  map_.vertices.resize(ids.size());
  std::vector<std::uint16_t> doubts(ids.size());
  for (std::size_t i = 0; i < originals_.size(); ++i) {
    const auto& [place, label, doubt] = flow_.vertices[originals_[i].vertex];
    map_.vertices[ids[i]] = {texts_.place(place), originals_[i].rule, texts_.text(label)};
    doubts[ids[i]] = doubt;
  }
  for (VertexId id = 0; id < doubts.size(); ++id) {
    if (doubts[id] != 0) map_.doubts.emplace_hint(map_.doubts.end(), id, doubts[id]);
  }
}

MappedGraph Assembly::finish() && {
  const std::vector<Index> sources = draft_.sources;
  std::vector<VertexId> sinks(draft_.sinks.begin(), draft_.sinks.end());
  if (sources.empty()) {  // `solve` refuses a graph with no query
    draft_.sources.push_back(Index(draft_.vertices.size()));
    draft_.vertices.push_back("no source");
  }
  const auto [graph, ids] = build_graph(std::move(draft_));
  map_vertices(ids);
  for (std::size_t i = 0; i < sources.size(); ++i) map_.threats[ids[sources[i]]] = threats_[i];
  for (VertexId& sink : sinks) sink = ids[sink];
  map_.texts = std::move(texts_).take();
  return {graph, std::move(map_), std::move(parts_), std::move(sinks)};
}

}  // namespace

MappedGraph assemble(const ValueFlow& flow, const RuleSet& rules, bool keeps_all,
                     SourceFiles& files) {
  const RuleParts parts(flow, keeps_all);
  Assembly assembly(flow, rules.rules, files);
  for (Index rule = 0; rule < rules.rules.size(); ++rule) {
    if (!rules.rules[rule].shares_part) assembly.add_part(rule, parts);
  }
  return std::move(assembly).finish();
}

}  // namespace sluice::frontend
