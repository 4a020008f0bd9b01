#include "frontend/input/project.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "frontend/input/portable_paths.hpp"
#include "frontend/input/provenance.hpp"
#include "frontend/input/read_units.hpp"
#include "frontend/paths.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

NamedLocals named_locals_of(const RuleSet& rules) {
  NamedLocals named;
  for (const Rule& rule : rules.rules) {
    for (const Pattern& source : rule.sources) {
      if (source.kind != Pattern::Kind::variable || source.function.empty()) continue;
      named.emplace(source.function, source.variable);
    }
  }
  return named;
}

std::vector<fs::path> sources_of(std::span<const Unit> c_units, std::span<const ReadUnit> ir) {
  std::vector<fs::path> sources;
  for (const Unit& unit : c_units) sources.push_back(unit.file);
  for (const ReadUnit& read : ir) {
    for (const std::string& source : read.translation.code.sources) {
      sources.push_back(resolved(source));
    }
  }
  return sources;
}

/// The folder below which all of a database's commands run. Empty without a database.
fs::path build_folder_of(std::span<const Unit> units) {
  std::vector<fs::path> within;
  for (const Unit& unit : units) {
    if (unit.kind == Unit::Kind::listed_source) within.push_back(unit.folder / "file");
  }
  return within.empty() ? fs::path() : common_folder(within);
}

/// One generated file in a build folder outside the project changes the path of every finding.
void warn_of_moved_root(std::span<const fs::path> sources, const fs::path& root,
                        const Listener& listener) {
  const fs::path here = fs::current_path();
  const auto is_here = [&](const fs::path& file) { return below(here, file).has_value(); };
  const auto outside = std::ranges::find_if_not(sources, is_here);
  if (outside == sources.end() || std::ranges::none_of(sources, is_here)) return;
  listener.warning(
      fmt::format("{} is outside the working directory, so paths start at {}, and a baseline "
                  "whose paths start elsewhere will not match",
                  outside->string(), root.string()));
  listener.fix("Give --root . if this is the project's top folder, and else give --root that one.");
}

/// A database names its files by absolute paths, so a copy of a checkout still leads to the first.
void warn_of_other_checkout(std::span<const Unit> units, const Listener& listener) {
  const fs::path here = fs::current_path();
  const auto is_listed_elsewhere = [&](const Unit& unit) {
    return unit.kind == Unit::Kind::listed_source && !below(here, unit.file);
  };
  if (units.empty() || !std::ranges::all_of(units, is_listed_elsewhere)) return;
  for (fs::path top = common_folder(sources_of(units, {})); top.has_relative_path();
       top = top.parent_path()) {
    const auto has_twin_here = [&](const Unit& unit) {
      const fs::path twin = here / unit.file.lexically_relative(top);
      std::error_code absent;
      return fs::exists(twin, absent) && !fs::equivalent(twin, unit.file, absent);
    };
    if (!std::ranges::all_of(units, has_twin_here)) continue;
    listener.warning(fmt::format(
        "the database names the files in {}, and not their copies in the working directory",
        top.string()));
    return listener.fix("If you meant the copies, configure the build anew here.");
  }
}

bool exclude_ir(const ReadUnit& read, Project& project) {
  const std::vector<std::string>& sources = read.translation.code.sources;
  const auto is_excluded = [&](const std::string& file) { return project.exclude(resolved(file)); };
  return project.exclude(read.unit.file) ||
         (!sources.empty() && std::ranges::all_of(sources, is_excluded));
}

/// `units` are by path. Of a file's copies with the same code, one serves all their targets.
std::vector<ObjectFile> distinct_objects(std::vector<ReadUnit> units, const SourceFiles& files) {
  std::vector<ObjectFile> objects;
  for (auto first = units.begin(), last = first; first != units.end(); first = last) {
    last = std::find_if(first, units.end(),
                        [&](const ReadUnit& it) { return it.unit.file != first->unit.file; });
    std::map<std::string, std::size_t> by_digest;
    for (auto copy = first; copy != last; ++copy) {
      UnitCode& code = copy->translation.code;
      const auto [entry, is_new] =
          by_digest.try_emplace(last - first == 1 ? "" : digest_of(code), objects.size());
      if (is_new) objects.push_back({files.path_of(copy->unit.file), {}, std::move(code)});
      objects[entry->second].targets.merge(copy->unit.targets);
    }
  }
  return objects;
}

Error nothing_left(bool has_failures) {
  return {Fault::bad_input, "no file is left to analyse",
          has_failures ? "Correct what the warnings above report, or add the flags that the files "
                         "need after '--'."
                       : "Give --exclude a glob that matches fewer files."};
}

}  // namespace

bool Project::exclude(const fs::path& file) {
  if (!exclusions.match(file)) return false;
  left_out.emplace(files.path_of(file), "excluded");
  return true;
}

Project read_project(Inputs inputs, const RuleSet& rules, const Request& request,
                     const Listener& listener) {
  std::vector<Unit>& units = inputs.units;
  const NamedLocals named_locals = named_locals_of(rules);
  FileSurvey survey;
  UnitReader reader(named_locals, request, survey);

  // IR is read first, since the sources that it names help to decide the root.
  const auto ir = std::stable_partition(
      units.begin(), units.end(), [](const Unit& unit) { return unit.kind != Unit::Kind::ir; });
  std::vector<ReadUnit> read = read_units({ir, units.end()}, reader, false, listener).read;
  units.erase(ir, units.end());
  const std::vector<fs::path> sources = sources_of(units, read);
  const SourceFiles files(sources, request.root);
  if (request.root.empty()) warn_of_moved_root(sources, files.root(), listener);
  warn_of_other_checkout(units, listener);
  Project project{files, Exclusions(request.excluded, files.root())};
  PortablePaths portable(files.root(), build_folder_of(units));

  for (const fs::path& file : inputs.not_c) {
    if (!project.exclude(file)) project.left_out.emplace(files.path_of(file), "is not C");
  }
  std::erase_if(read, [&](const ReadUnit& it) { return exclude_ir(it, project); });
  std::erase_if(units, [&](const Unit& unit) { return project.exclude(unit.file); });
  auto [compiled, failed] = read_units(std::move(units), reader, request.keeps_going, listener);
  std::ranges::move(compiled, std::back_inserter(read));
  if (read.empty()) throw nothing_left(!failed.empty());
  for (const auto& [file, reason] : failed) {
    const bool has_other_copy =
        std::ranges::count(read, file, [](auto& it) { return it.unit.file; }) != 0;
    project.left_out.emplace(files.path_of(file),
                             has_other_copy ? reason + " in one of its entries" : reason);
  }

  // From here on the flags are only recorded, and they order a file's copies.
  for (ReadUnit& it : read) {
    for (std::string& word : it.unit.flags) word = portable(word);
  }
  std::ranges::stable_sort(
      read, {}, [](const ReadUnit& it) { return std::tie(it.unit.file, it.unit.flags); });
  project.provenance = record_provenance(read, rules, request, files, project.exclusions, survey);
  for (const Provenance::File& file : project.provenance.sources) {
    if (file.flags.empty()) project.exclude(files.root() / file.path);
  }
  project.code = distinct_objects(std::move(read), files);
  return project;
}

}  // namespace sluice::frontend
