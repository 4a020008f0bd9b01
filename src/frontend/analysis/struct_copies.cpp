#include "frontend/analysis/struct_copies.hpp"

#include <algorithm>
#include <set>

#include "frontend/lower/statement_writer.hpp"

namespace sluice::frontend {
namespace {

/// A copy that seems to move more kinds of struct has pointers too vague to go by.
constexpr std::size_t most_layouts = 8;

/// By target: the structs that start there.
std::vector<std::set<Index>> find_structs(Instances& instances) {
  Targets& targets = instances.targets;
  const TypeLayouts& layouts = instances.program.layouts;
  std::vector<std::set<Index>> views(targets.object_count()), structs(targets.size());
  for (Index target = 0; target < targets.size(); ++target) {
    if (targets[target].view != no_index)
      views[targets[target].object].insert(targets[target].view);
  }
  for (Index target = 0; target < targets.size(); ++target) {
    const Target& at = targets[target];
    if (at.view == no_index) {
      structs[target] = views[at.object];
      continue;
    }
    const TypeLayout& whole = layouts[at.view];
    if (at.leaf == 0 && whole.is_struct) structs[target].insert(at.view);
    for (const auto& [start, member] : whole.members) {
      if (start == whole.leaves[at.leaf].offset) structs[target].insert(member);
    }
  }
  return structs;
}

}  // namespace

StructCopies::StructCopies(Instances& instances) {
  const std::vector<std::set<Index>> structs = find_structs(instances);
  // Where one allocator serves buffers and structs alike, every copy of text would seem to qualify.
  const auto is_text = [&](Index target) {
    const Target& at = instances.targets[target];
    return at.view != no_index && structs[target].empty() &&
           instances.program.layouts[at.view].leaves[at.leaf].is_buffer;
  };
  std::map<std::pair<Index, Index>, std::set<Index>> found;
  for (const Instance& instance : instances.all()) {
    const std::vector<Statement>& statements = instance.procedure->statements;
    const auto procedure = Index(instance.procedure - instances.program.procedures.data());
    for (Index statement = 0; statement < statements.size(); ++statement) {
      if (statements[statement].op != Statement::Op::copy_bytes) continue;
      const Set ends =
          instances.sets.unite(instances.targets_of(instance, statements[statement].from),
                               instances.targets_of(instance, statements[statement].to));
      if (std::ranges::any_of(instances.sets[ends], is_text)) continue;
      for (const Index target : instances.sets[ends]) {
        found[{procedure, statement}].insert(structs[target].begin(), structs[target].end());
      }
    }
  }
  for (const auto& [copy, layouts] : found) {
    if (layouts.empty() || layouts.size() > most_layouts) continue;
    layouts_[copy].assign(layouts.begin(), layouts.end());
  }
}

void StructCopies::spell_out(Program& program) const {
  for (Index number = 0; number < program.procedures.size(); ++number) {
    Procedure& procedure = program.procedures[number];
    const std::vector<Statement> statements = std::exchange(procedure.statements, {});
    StatementWriter writer(program, procedure);
    for (Block& block : procedure.blocks) {
      Index next = std::exchange(block.first_statement, Index(procedure.statements.size()));
      for (; next < block.end_statement; ++next) {
        const Statement& statement = statements[next];
        procedure.statements.push_back(statement);
        const auto copy = layouts_.find({number, next});
        if (copy == layouts_.end()) continue;
        writer.place = statement.place;
        for (const Index layout : copy->second)
          writer.copy_fields(statement.to, statement.from, layout, {});
      }
      block.end_statement = Index(procedure.statements.size());
    }
  }
}

}  // namespace sluice::frontend
