#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "command.hpp"
#include "console.hpp"
#include "sluice/error.hpp"
#include "sluice/run_record.hpp"

namespace sluice::cli {
namespace {

CLI::Option* add_option(CLI::App& parser, const Flag& flag) {
  if (flag.is_switch()) {
    return parser.add_flag_callback(flag.names, std::bind_front(flag.take, ""), flag.help);
  }
  if (!flag.repeats) {
    return parser.add_option_function<std::string>(flag.names, flag.take, flag.help);
  }
  const auto take_all = [&flag](const std::vector<std::string>& values) {
    std::for_each(values.begin(), values.end(), flag.take);
  };
  auto* option =
      parser.add_option_function<std::vector<std::string>>(flag.names, take_all, flag.help);
  // A named flag takes one value each time, and leaves the next word alone.
  return option->allow_extra_args(option->get_positional());
}

/// Gives the words after `--` to the command, if it wants them, and returns the others.
std::span<char*> split_at_dashes(std::span<const Command> commands, std::span<char*> arguments) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), std::string_view("--"));
  for (const Command& command : commands) {
    if (dashes != arguments.end() && command.take_after_dashes && command.name == arguments[1]) {
      std::for_each(dashes + 1, arguments.end(), command.take_after_dashes);
      return {arguments.begin(), dashes};
    }
  }
  return arguments;
}

Error usage_error(const CLI::App& program, const std::string& problem) {
  const auto chosen = program.get_subcommands();
  const std::string command = chosen.empty() ? "sluice" : "sluice " + chosen.front()->get_name();
  return {Fault::bad_input, problem, fmt::format("Run '{} --help' for the usage.", command)};
}

int dispatch(const Communicator& world, std::span<const Command> commands,
             std::span<char*> arguments) {
  CLI::App program("Sluice answers batches of interprocedural dataflow queries.", "sluice");
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", describe_build,
                           "Print the release, and what it was built from");
  program.require_subcommand(0, 1);
  program.footer(
      "Every command has its own --help, and runs alone or under mpirun or srun.\n\n"
      "Example:\n  sluice solve graph.tsv --all -o result.h5 && sluice show result.h5");
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("REQUIRED", "(required)");
  for (const Command& command : commands) {
    CLI::App& parser = *program.add_subcommand(command.name, command.summary);
    parser.group("Commands")->footer("Example:\n  " + command.example);
    for (const FlagGroup& group : command.groups) {
      for (const Flag& flag : group.flags) {
        CLI::Option* option = add_option(parser, flag);
        option->type_name(flag.value_name)->group(group.title)->required(flag.required);
      }
    }
  }

  arguments = split_at_dashes(commands, arguments);
  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForVersion& version) {
    if (world.is_root()) print(fmt::format("{}\n", version.what()));
    return 0;
  } catch (const CLI::CallForHelp&) {
    if (world.is_root()) print(program.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    // A mistyped flag is the likely cause of whatever else is wrong.
    const std::vector<std::string> unknown = program.remaining(/*recurse=*/true);
    if (unknown.empty()) throw usage_error(program, error.what());
    throw usage_error(program, fmt::format("unexpected argument '{}'", unknown.front()));
  }
  for (const Command& command : commands) {
    if (!program.got_subcommand(command.name)) continue;
    command.run(world);
    if (!world.is_root()) return 0;
    return command.passed() ? command.exit_code() : 1;
  }
  throw usage_error(program, "no command was given");
}

}  // namespace

int run_command_line(const Communicator& world, std::span<const Command> commands,
                     std::span<char*> arguments) {
  try {
    int exit_code = 0;
    world.together([&] {
      exit_code = dispatch(world, commands, arguments);
      flush_output();
    });
    return exit_code;
  } catch (const Error& error) {
    // MPI is still running, so no rank can exit, and have the launcher kill this one, before this.
    if (world.is_root()) report(error);
    return static_cast<int>(error.fault());
  }
}

}  // namespace sluice::cli
