#include "frontend/programs/analyse_programs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "frontend/analysis/analyse.hpp"
#include "frontend/input/wording.hpp"
#include "frontend/paths.hpp"
#include "frontend/programs/flow_joiner.hpp"
#include "frontend/programs/libraries.hpp"
#include "frontend/programs/partition.hpp"
#include "frontend/programs/symbol_table.hpp"

namespace sluice::frontend {
namespace {

using Linkage = Symbol::Linkage;
using Say = std::function<void(std::string_view)>;

/// The linker follows all the strong definitions of a name, but binds a file to its own. So the
/// file now declares the function, and a further symbol defines it.
void keep_weak_functions(UnitCode& code, const std::set<std::string>& names) {
  std::vector<Symbol> definitions;
  for (Symbol& symbol : code.symbols) {
    if (symbol.linkage != Linkage::weak || !names.contains(symbol.link_name)) continue;
    definitions.push_back({symbol.link_name, Linkage::strong, symbol.global});
    symbol.linkage = Linkage::declared;
    symbol.global.procedure = no_index;
  }
  code.symbols.insert(code.symbols.end(), definitions.begin(), definitions.end());
}

/// Other files then call the C library's.
void hide_functions(UnitCode& code, const std::set<std::string>& names) {
  for (Symbol& symbol : code.symbols) {
    if (symbol.linkage != Linkage::declared && names.contains(symbol.link_name)) {
      symbol.linkage = Linkage::local;
    }
  }
}

std::string name_of(const LinkGroup& group) {
  const std::size_t others = group.programs.size() - 1;
  return group.programs[0] + (others == 0 ? "" : fmt::format(" and {} more, together", others));
}

class Analyser {
 public:
  Analyser(std::vector<ObjectFile> objects, const RuleSet& rules, const Limits& limits,
           const Listener& listener)
      : objects_(std::move(objects)), rules_(rules), limits_(limits), listener_(listener) {}

  Analysis run() && {
    count_objects();
    const std::vector<LinkGroup> groups = plan_groups();
    if (groups.back().programs.size() > 1) {
      listener_.note(fmt::format(
          "to save time, the {} smallest programs are analysed together, where data can seem to "
          "pass from one to another; --exclude leaves out those that do not matter",
          groups.back().programs.size()));
    }
    uses_left_.resize(objects_.size());
    for (const LinkGroup& group : groups) {
      all_.programs.push_back({name_of(group), count_files(group)});
      for (const Index object : group.objects)
        uses_left_[object] += group.stand_ins.empty() ? 1 : 2;
    }

    if (groups.size() == 1 && groups[0].stand_ins.empty() && all_.files == objects_.size()) {
      all_.flow = flow_of(take_code(groups[0]), all_.coverage, listener_.phase);
    } else {
      all_.flow = joined_flow(groups);
    }
    note_repeated_functions();
    return std::move(all_);
  }

 private:
  std::vector<LinkGroup> plan_groups() {
    const SymbolTable table(objects_, rules_);
    all_.sign_of_library = find_sign_of_library(table);
    all_.has_exports = std::ranges::any_of(table.files, &SymbolTable::File::has_exports);
    for (const Index object : files_beside_library(table)) {
      for (Procedure& procedure : objects_[object].code.procedures) procedure.is_exported = false;
    }
    return partition(table);
  }

  void count_objects() {
    std::map<std::string_view, std::size_t> functions;  // by path
    for (const ObjectFile& object : objects_) {
      std::size_t& most = functions[object.path];
      most = std::max(most, object.code.procedures.size() - 1);
    }
    all_.files = functions.size();
    for (const auto& [path, count] : functions) all_.functions += count;
  }

  std::uint64_t count_files(const LinkGroup& group) const {
    std::set<std::string_view> paths;
    for (const Index object : group.objects) paths.insert(objects_[object].path);
    return paths.size();
  }

  std::vector<UnitCode> take_code(const LinkGroup& group) {
    std::vector<UnitCode> units;
    std::map<std::string_view, Index> copies;  // by path
    for (const Index number : group.objects) {
      ObjectFile& object = objects_[number];
      UnitCode& code = --uses_left_[number] == 0 ? units.emplace_back(std::move(object.code))
                                                 : units.emplace_back(object.code);
      if (const Index copy = copies[object.path]++; copy != 0) number_copy(code, copy);
      keep_weak_functions(code, group.kept_weak);
    }
    return units;
  }

  ValueFlow flow_of(std::vector<UnitCode> units, Coverage& coverage, const Say& say) const {
    say("Resolving calls");
    Program program = link(std::move(units), rules_);
    coverage = std::move(program.coverage);
    return analyse(std::move(program), rules_.rules.size(), limits_, say);
  }

  ValueFlow joined_flow(std::span<const LinkGroup> groups) {
    FlowJoiner joiner([](const std::string& path) { return resolved(path).string(); });
    const Say& say = groups.size() == 1 ? listener_.phase : listener_.progress;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const LinkGroup& group = groups[i];
      if (groups.size() > 1) listener_.phase(fmt::format("Program {} of {}", i + 1, groups.size()));
      Coverage coverage;
      joiner.add(flow_of(take_code(group), coverage, say));
      add_coverage(coverage);
      if (group.stand_ins.empty()) continue;
      // A call has either a body or a description, so both readings are analysed.
      std::vector<UnitCode> units = take_code(group);
      for (UnitCode& code : units) hide_functions(code, group.stand_ins);
      joiner.add(flow_of(std::move(units), coverage, say));
      all_.coverage.matched.merge(coverage.matched);
    }
    return std::move(joiner).finish();
  }

  void add_coverage(Coverage& one) {
    all_.coverage.repeated.merge(one.repeated);
    all_.coverage.matched.merge(one.matched);
    for (const auto& [name, calls] : one.unknown_calls) all_.coverage.unknown_calls[name] += calls;
    all_.coverage.unresolved_calls += one.unresolved_calls;
  }

  void note_repeated_functions() {
    std::set<std::string>& repeated = all_.coverage.repeated;
    repeated.erase("main");
    if (repeated.empty()) return;
    listener_.note(
        fmt::format("{} defined more than once in one program, so calls from other files go to "
                    "every definition",
                    one_and_others(*repeated.begin(), repeated.size())));
  }

  std::vector<ObjectFile> objects_;
  const RuleSet& rules_;
  const Limits& limits_;
  const Listener& listener_;
  std::vector<Index> uses_left_;  // by object; the last use takes its code without a copy
  Analysis all_;
};

}  // namespace

Analysis analyse_programs(std::vector<ObjectFile> objects, const RuleSet& rules,
                          const Limits& limits, const Listener& listener) {
  return Analyser(std::move(objects), rules, limits, listener).run();
}

}  // namespace sluice::frontend
