#include "frontend/extract.hpp"

#include <array>

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "frontend/input/project.hpp"
#include "frontend/output/assemble.hpp"
#include "frontend/output/sink_lines.hpp"
#include "frontend/paths.hpp"
#include "frontend/programs/analyse_programs.hpp"
#include "frontend/rules/load_rules.hpp"
#include "sluice/output_files.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

void check_paths(const Request& request, std::span<const Unit> units) {
  std::error_code absent;
  if (!request.root.empty() && !fs::is_directory(request.root, absent)) {
    throw Error(Fault::bad_input, fmt::format("the root {} is not a folder", request.root.string()),
                "Give --root the top folder of the sources.");
  }
  std::vector<fs::path> inputs = request.inputs;
  inputs.insert(inputs.end(), request.rule_files.begin(), request.rule_files.end());
  for (const Unit& unit : units) inputs.push_back(unit.file);
  check_output(request.output, inputs);
  // `-o *.c`, with the output's name forgotten, or the name of a header that a source includes.
  if (llvm::is_contained(std::array{".c", ".h", ".ll", ".bc", ".json"},
                         request.output.extension())) {
    throw Error(Fault::bad_input,
                fmt::format("the output {} is named like an input", request.output.string()),
                "Give the output a name that ends in .h5.");
  }
}

void drop_excluded_sinks(ValueFlow& flow, Project& project) {
  std::map<Index, bool> is_excluded;  // by the file's text
  for (ValueFlow::Marks& marks : flow.marks) {
    std::erase_if(marks.sinks, [&](ValueFlow::Id sink) {
      const Index file = flow.vertices[sink].place.file;
      const auto [entry, is_new] = is_excluded.try_emplace(file, false);
      if (is_new && file != 0) entry->second = project.exclude(resolved(flow.texts[file]));
      return entry->second;
    });
  }
}

std::vector<std::string> find_caveats(const Request& request, const Analysis& analysis) {
  if (request.is_library && !analysis.has_exports) {
    return {
        "No function is exported, so --library adds no source; for a static library whose "
        "functions are hidden, add '-- -fvisibility=default'."};
  }
  if (!analysis.sign_of_library || request.is_library) return {};
  return {*analysis.sign_of_library +
          ", and nothing that a caller passes in counts as input; for a library, give --library."};
}

}  // namespace

Summary extract(const Request& request, const Listener& listener) {
  const RuleSet rules = load_rules(request.rule_files, request.is_library, request.enabled);
  Inputs inputs = find_inputs(request, listener);
  check_paths(request, inputs.units);

  listener.phase("Reading the files");
  Project project = read_project(std::move(inputs), rules, request, listener);
  Limits limits{.keeps_all = request.keeps_all};
  limits.ordering_edges = request.order_budget.value_or(limits.ordering_edges);
  Analysis analysis = analyse_programs(std::move(project.code), rules, limits, listener);
  drop_excluded_sinks(analysis.flow, project);

  listener.phase("Copying each rule's part");
  auto [graph, map, parts, sinks] = assemble(analysis.flow, rules, limits.keeps_all, project.files);
  map.unknown_calls = analysis.coverage.unknown_calls;
  map.unresolved_calls = analysis.coverage.unresolved_calls;
  map.left_out = std::move(project.left_out);
  map.caveats = find_caveats(request, analysis);
  map.provenance = std::move(project.provenance);
  read_sink_lines(map, sinks, project.files.root(), rules.all_ids, listener);
  for (const auto& warnings : {describe_unmatched(rules, analysis.coverage.matched),
                               project.exclusions.describe_unused(), map.caveats}) {
    for (const std::string& warning : warnings) listener.warning(warning);
  }

  Summary summary{.files = analysis.files,
                  .left_out = map.left_out.size(),
                  .functions = analysis.functions,
                  .vertices = graph.vertex_count(),
                  .edges = graph.edge_count(),
                  .programs = std::move(analysis.programs),
                  .rules = parts,
                  .unknown_calls = map.unknown_calls,
                  .unresolved_calls = map.unresolved_calls,
                  .ordered_cells = analysis.flow.ordered_cells,
                  .shared_cells = analysis.flow.shared_cells};
  analysis.flow = {};
  listener.phase("Partitioning and writing");
  write_graph_file(graph, map, request.output);
  return summary;
}

}  // namespace sluice::frontend
