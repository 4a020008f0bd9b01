#include "frontend/programs/partition.hpp"

#include <algorithm>

#include "frontend/programs/closure.hpp"

namespace sluice::frontend {
namespace {

using Linkage = Symbol::Linkage;

struct FoundProgram {
  std::string name;
  Members seeds;  ///< its own files and its plug-ins
  Members members{};
  bool is_named_like_test = false;
  std::uint64_t statements = 0;
};

bool is_member(Membership membership) { return membership != Membership::absent; }

/// With at most one `main` in one target, nothing tells the files apart but that and their paths.
FoundProgram program_of_all(const SymbolTable& table) {
  using File = SymbolTable::File;
  Members members(table.files.size(), Membership::own);
  const bool has_real_code = !std::ranges::all_of(table.files, &File::is_named_like_test);
  const bool is_test = std::ranges::any_of(
      table.files, [](const File& file) { return file.has_main && file.is_named_like_test; });
  const auto has_main = [&](const auto& target) { return table.program_targets.contains(target); };
  for (Index object = 0; object < members.size() && has_real_code; ++object) {
    const bool is_in_target = std::ranges::any_of(table.objects[object].targets, has_main);
    if (is_in_target && !is_test) continue;
    if (table.files[object].is_named_like_test) {
      members[object] = Membership::possible;
    } else if (!table.program_targets.empty()) {
      members[object] = is_in_target ? Membership::certain : Membership::absent;
    }
  }
  // The file of another target, such as a library to preload, may not be linked at all.
  members = with_needed_files(table, std::move(members));
  std::ranges::replace(members, Membership::absent, Membership::possible);
  return {"all the files", members, members};
}

/// One for each target of each `main`, except that equal ones count once.
std::vector<FoundProgram> programs_of_mains(const SymbolTable& table) {
  std::vector<FoundProgram> programs;
  std::set<Members> known;
  for (Index main = 0; main < table.files.size(); ++main) {
    if (!table.files[main].has_main) continue;
    for (const std::filesystem::path& target : table.objects[main].targets) {
      Members own(table.files.size());
      own[main] = Membership::own;
      for (Index object = 0; object < own.size() && !target.empty(); ++object) {
        if (!table.files[object].has_main && table.objects[object].targets.contains(target)) {
          own[object] = Membership::own;
        }
      }
      if (!known.insert(own).second) continue;
      const std::string& path = table.objects[main].path;
      programs.push_back({target.empty() ? path : target.filename().string() + " (" + path + ")",
                          own, with_needed_files(table, own),
                          table.files[main].is_named_like_test});
    }
  }
  return programs;
}

std::vector<Index> unneeded_files(const SymbolTable& table,
                                  std::span<const FoundProgram> programs) {
  std::vector<Index> objects;
  for (Index object = 0; object < table.files.size(); ++object) {
    const auto has_it = [&](const FoundProgram& it) { return is_member(it.members[object]); };
    if (std::ranges::none_of(programs, has_it)) objects.push_back(object);
  }
  return objects;
}

/// How many of the file's needs the members meet; 0 if it cannot be linked with those of `base`.
std::ptrdiff_t affinity(const SymbolTable& table, const SymbolTable::File& file,
                        const Members& members, const Members& base) {
  const auto clashes = [&](Index name) {
    return is_member(best_definer(table.names[name], base, Linkage::strong));
  };
  const auto is_met = [&](Index name) {
    return is_member(best_definer(table.names[name], members));
  };
  return std::ranges::any_of(file.strong, clashes) ? 0 : std::ranges::count_if(file.needs, is_met);
}

/// Each file that none of the programs needs joins those to which it refers most, if `may_join`.
/// Plug-ins may clash with each other, since they all define the same entry point.
template <class Predicate>
void add_plug_ins(const SymbolTable& table, std::span<FoundProgram> programs, Predicate may_join) {
  if (programs.empty()) return;
  const std::vector<FoundProgram> bare(programs.begin(), programs.end());
  while (true) {
    std::set<std::size_t> grown;
    for (const Index object : unneeded_files(table, programs)) {
      if (!may_join(object)) continue;
      std::vector<std::ptrdiff_t> affinities(programs.size());
      for (std::size_t i = 0; i < programs.size(); ++i) {
        affinities[i] = affinity(table, table.files[object], programs[i].members, bare[i].members);
      }
      const std::ptrdiff_t most = std::ranges::max(affinities);
      for (std::size_t i = 0; i < programs.size() && most != 0; ++i) {
        if (affinities[i] != most) continue;
        programs[i].seeds[object] = Membership::possible;
        grown.insert(i);
      }
    }
    if (grown.empty()) return;
    for (const std::size_t i : grown) {
      // A plug-in's needs must not displace what the program has taken for itself.
      const Members wider = with_needed_files(table, programs[i].seeds);
      std::ranges::transform(
          programs[i].members, wider, programs[i].members.begin(),
          [](Membership old, Membership now) { return is_member(old) ? old : now; });
    }
  }
}

/// A test may link a plug-in that the real program loads, so the real programs choose first.
void add_plug_ins(const SymbolTable& table, std::vector<FoundProgram>& programs) {
  const auto tests =
      std::stable_partition(programs.begin(), programs.end(),
                            [](const FoundProgram& it) { return !it.is_named_like_test; });
  add_plug_ins(table, std::span(programs.begin(), tests), [&](Index object) {
    return !table.files[object].is_named_like_test && !table.is_only_for_programs(object);
  });
  add_plug_ins(table, programs, [](Index) { return true; });
}

/// Whether it is a test that has its own version of a real function or of the C library's.
bool has_own_stub(const SymbolTable& table, const FoundProgram& program) {
  const auto is_real = [&](const SymbolTable::Definition& it) {
    return !table.files[it.object].is_named_like_test;
  };
  const auto has_real_one = [&](Index number) {
    const SymbolTable::Name& name = table.names[number];
    return name.text != "main" &&
           (name.is_described || std::ranges::any_of(name.definitions, is_real));
  };
  for (Index object = 0; object < table.files.size() && program.is_named_like_test; ++object) {
    const SymbolTable::File& file = table.files[object];
    if (program.members[object] == Membership::own && file.is_named_like_test &&
        std::ranges::any_of(file.strong, has_real_one)) {
      return true;
    }
  }
  return false;
}

/// Real code counts as unneeded if it has been linked only with a test's own stubs.
void add_the_rest(const SymbolTable& table, std::vector<FoundProgram>& programs) {
  Members seeds(table.files.size(), Membership::possible);
  for (const FoundProgram& program : programs) {
    const bool is_stubbed = has_own_stub(table, program);
    for (Index object = 0; object < seeds.size(); ++object) {
      if (is_member(program.members[object]) &&
          (!is_stubbed || table.files[object].is_named_like_test)) {
        seeds[object] = Membership::absent;
      }
    }
  }
  if (std::ranges::none_of(seeds, is_member)) return;
  programs.push_back({"files that no main needs", seeds, with_needed_files(table, seeds)});
}

std::vector<FoundProgram> find_programs(const SymbolTable& table) {
  if (std::ranges::count_if(table.files, &SymbolTable::File::has_main) < 2 &&
      table.program_targets.size() < 2) {
    return {program_of_all(table)};
  }
  std::vector<FoundProgram> programs = programs_of_mains(table);
  add_plug_ins(table, programs);
  add_the_rest(table, programs);
  return programs;
}

/// Marks the members in `is_counted`, and gives the size of those that were not yet.
std::uint64_t count_new(const SymbolTable& table, const Members& members,
                        std::vector<bool>& is_counted) {
  std::uint64_t statements = 0;
  for (Index object = 0; object < members.size(); ++object) {
    if (!is_member(members[object]) || is_counted[object]) continue;
    is_counted[object] = true;
    statements += table.files[object].statements;
  }
  return statements;
}

/// Sorts the programs, the largest first, and gives how many of them can be analysed alone.
std::size_t count_affordable(const SymbolTable& table, std::vector<FoundProgram>& programs,
                             const GroupBudget& budget) {
  std::uint64_t alone = 0, whole = 0;
  for (const SymbolTable::File& file : table.files) whole += file.statements;
  for (FoundProgram& program : programs) {
    std::vector<bool> is_counted(table.files.size());
    alone += program.statements = count_new(table, program.members, is_counted);
  }
  std::ranges::stable_sort(programs, std::greater(), &FoundProgram::statements);

  const std::uint64_t most = std::max(budget.at_least, budget.times_the_whole * whole);
  std::vector<bool> is_together(table.files.size());
  std::size_t count = programs.size();
  for (std::uint64_t together = 0; count != 0 && alone + together > most;) {
    alone -= programs[--count].statements;
    together += count_new(table, programs[count].members, is_together);
  }
  return count;
}

/// Whether one of the programs calls a function of this name, and may mean the C library's.
std::vector<bool> find_library_calls(const SymbolTable& table,
                                     std::span<const FoundProgram> programs) {
  std::vector<bool> is_called(table.names.size());
  for (const FoundProgram& program : programs) {
    for (Index object = 0; object < table.files.size(); ++object) {
      if (!is_member(program.members[object])) continue;
      for (const Index number : table.files[object].needs) {
        const SymbolTable::Name& name = table.names[number];
        if (name.is_described && best_definer(name, program.members) < Membership::certain) {
          is_called[number] = true;
        }
      }
    }
  }
  return is_called;
}

LinkGroup group_of(const SymbolTable& table, std::span<const FoundProgram> programs) {
  LinkGroup group;
  std::vector<bool> is_in(table.files.size());
  for (const FoundProgram& program : programs) {
    group.programs.push_back(program.name);
    count_new(table, program.members, is_in);
  }
  for (Index object = 0; object < is_in.size(); ++object) {
    if (is_in[object]) group.objects.push_back(object);
  }

  const std::vector<bool> is_library_call = find_library_calls(table, programs);
  for (Index number = 0; number < table.names.size(); ++number) {
    const SymbolTable::Name& name = table.names[number];
    std::size_t count = 0;
    bool has_weak = false, may_be_stub = false;
    for (const auto& [object, linkage] : name.definitions) {
      if (!is_in[object]) continue;
      ++count;
      has_weak |= linkage == Linkage::weak;
      may_be_stub |= name.is_marked || table.files[object].is_named_like_test;
    }
    if (may_be_stub && is_library_call[number]) group.stand_ins.emplace(name.text);
    if (!name.is_function || !has_weak || count == 1) continue;
    const bool is_overridden =
        programs.size() == 1 &&
        best_definer(name, programs[0].members, Linkage::strong) == Membership::own;
    if (!is_overridden) group.kept_weak.emplace(name.text);
  }
  return group;
}

}  // namespace

std::vector<LinkGroup> partition(const SymbolTable& table, const GroupBudget& budget) {
  std::vector<FoundProgram> programs = find_programs(table);
  const std::size_t alone = count_affordable(table, programs, budget);

  std::vector<LinkGroup> groups;
  const std::span<const FoundProgram> all = programs;
  for (std::size_t i = 0; i < alone; ++i) groups.push_back(group_of(table, all.subspan(i, 1)));
  if (alone < all.size()) groups.push_back(group_of(table, all.subspan(alone)));
  return groups;
}

}  // namespace sluice::frontend
