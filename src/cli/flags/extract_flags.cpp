#include "flags/extract_flags.hpp"

#include <fmt/format.h>

#include "sluice/error.hpp"

namespace sluice::cli {
namespace {

Flag budget_flag(const std::string& name, std::optional<std::uint64_t>& target,
                 const std::string& help) {
  const auto take = [&target](std::uint64_t number) { target = number; };
  return number_flag(name, 0, 1'000'000'000, take, help);
}

Flag globs_flag(const std::string& name, std::vector<std::string>& target,
                const std::string& help) {
  const auto take = [name, &target](const std::string& value) {
    // An unset shell variable leaves nothing here, or lets the next flag take its place.
    if (value.empty() || value.starts_with("--")) {
      throw Error(Fault::bad_input, fmt::format("{} cannot be '{}'", name, value),
                  "Give it a path or a pattern, such as tests or '*_test.c'.");
    }
    target.push_back(value);
  };
  return {.names = name, .value_name = "GLOB", .help = help, .take = take, .repeats = true};
}

/// A lone dash is no file's name, and keeps its meaning.
std::string unlike_a_flag(const std::string& path) {
  return path.starts_with('-') && path != "-" ? "./" + path : path;
}

}  // namespace

std::vector<FlagGroup> ExtractFlags::groups() {
  Flag enable = list_flag(
      "--enable",
      [this](const std::vector<std::string>& ids) {
        enabled.insert(enabled.end(), ids.begin(), ids.end());
      },
      "Turn on allocation-size, array-index, copy-length or string-length; may be repeated");
  enable.repeats = true;
  Flag compiler =
      file_flag("--clang", clang,
                "The compiler (default: the clang-N of the LLVM that Sluice was built with)");
  compiler.holds = Flag::Holds::program;
  const FlagGroup general{
      "Options",
      {required(files_flag("FILE", inputs,
                           "C files, compile_commands.json, or LLVM IR (.ll, .bc), in any mix; "
                           "flags for Clang follow '--'")),
       files_flag("--rules", rule_files, "Rules to add or replace, in JSON; may be repeated"),
       enable,
       switch_flag("--library", is_library,
                   "Take the parameters of the exported functions for untrusted input"),
       globs_flag("--exclude", excluded,
                  "Leave out the files or folders that match, from the root; may be repeated"),
       switch_flag("--keep-going", keeps_going,
                   "Leave out a file that does not compile, with a warning"),
       folder_flag("--root", root,
                   "Reports give paths from here (default: the working directory, if it "
                   "holds all the sources, else their common folder)"),
       compiler,
       folder_flag("--cache", cache,
                   "Keep each file's translation here, and use it again while the file, "
                   "its headers and its flags are unchanged"),
       switch_flag("--list-unknown", lists_unknown,
                   "List all the unknown functions, and not only the most called"),
       switch_flag("-q,--quiet", quiet, "Print no progress and no summary")}};
  const FlagGroup precision{
      "The size of the graph",
      {switch_flag("--whole-graph", keeps_all,
                   "Keep all that the sources reach, and not only what leads to a sink"),
       budget_flag("--order-budget", order_budget,
                   "Edges to spend on following globals in the order of the statements"),
       budget_flag("--copy-budget", copy_budget,
                   "Has no effect, since every call gets its own memory")}};
  return {general, precision};
}

Command ExtractFlags::command(std::function<void(const Communicator&)> run) {
  std::vector<FlagGroup> all = groups();
  std::vector<Flag>& first = all.front().flags;
  first.insert(first.begin() + 1, required(file_flag("-o,--output", output, "The graph, in HDF5")));
  return {.name = "extract",
          .summary = "Turn a C program into a graph with its taint rules",
          .example = "sluice extract src/*.c -o app.h5 -- -Iinclude",
          .groups = std::move(all),
          .run = std::move(run),
          .take_after_dashes = [this](const std::string& word) { clang_flags.push_back(word); }};
}

std::vector<std::string> ExtractFlags::words() const {
  std::vector<std::string> all{"extract"};
  const auto add_path = [&](std::string_view name, const std::filesystem::path& path) {
    if (!path.empty()) all.push_back(fmt::format("{}={}", name, unlike_a_flag(path)));
  };
  for (const std::filesystem::path& input : inputs) all.push_back(unlike_a_flag(input));
  for (const std::filesystem::path& file : rule_files) add_path("--rules", file);
  add_path("--output", output);
  add_path("--root", root);
  add_path("--clang", clang);
  add_path("--cache", cache);
  for (const std::string& glob : excluded) {
    all.push_back(fmt::format("--exclude={}{}", glob.starts_with("--") ? "\\" : "", glob));
  }
  for (const std::string& id : enabled) all.push_back("--enable=" + id);
  if (order_budget) all.push_back(fmt::format("--order-budget={}", *order_budget));
  if (keeps_all) all.emplace_back("--whole-graph");
  if (is_library) all.emplace_back("--library");
  if (keeps_going) all.emplace_back("--keep-going");
  if (lists_unknown) all.emplace_back("--list-unknown");
  if (quiet) all.emplace_back("--quiet");
  all.emplace_back("--");
  all.insert(all.end(), clang_flags.begin(), clang_flags.end());
  return all;
}

}  // namespace sluice::cli
