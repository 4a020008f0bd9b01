#include "frontend/extract.hpp"

#include <array>

#include <fmt/format.h>

#include "frontend/input/link.hpp"
#include "frontend/output/assemble.hpp"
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

struct Analysed {
  ValueFlow flow;
  SourceFiles files;
};

/// LLVM's memory is free again when this returns.
Analysed analyse_units(std::span<const Unit> units, const RuleSet& rules, const Request& request,
                       const Listener& listener) {
  ModuleReader reader(listener);
  const LinkedProgram program = compile_and_link(units, request.clang, reader, listener);
  listener.progress("Analysing");
  Budget budget;
  budget.copies = request.copy_budget.value_or(budget.copies);
  budget.memory = request.memory_budget.value_or(budget.memory);
  return {analyse(*program.module, rules, budget), SourceFiles(program.sources, request.root)};
}

}  // namespace

Summary extract(const Request& request, const Listener& listener) {
  const RuleSet rules = load_rules(request.rule_files);
  const std::vector<Unit> units = find_units(request, listener);
  check_paths(request, units);

  auto [flow, files] = analyse_units(units, rules, request, listener);
  for (const std::string& warning : describe_unmatched(rules, flow.matched)) {
    listener.warning(warning);
  }
  listener.progress("Copying each rule's part");
  const auto [graph, map, parts] = assemble(flow, rules, files);
  listener.progress("Partitioning and writing");
  write_graph_file(graph, map, request.output);
  return {.files = units.size(),
          .functions = flow.functions,
          .vertices = graph.vertex_count(),
          .edges = graph.edge_count(),
          .rules = parts,
          .unknown_calls = flow.unknown_calls,
          .unresolved_calls = flow.unresolved_calls,
          .ordered_cells = flow.ordered_cells,
          .shared_cells = flow.shared_cells};
}

}  // namespace sluice::frontend
