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

void add_flag(CLI::App& parser, const std::string& group, const Flag& flag) {
  CLI::Option* option =
      flag.value_name.empty()
          ? parser.add_flag_callback(flag.names, std::bind_front(flag.take, ""), flag.help)
          : parser.add_option_function<std::string>(flag.names, flag.take, flag.help);
  option->type_name(flag.value_name)->group(group)->required(flag.required);
}

Error usage_error(const CLI::App& program, const std::string& problem) {
  const auto chosen = program.get_subcommands();
  const std::string command = chosen.empty() ? "sluice" : "sluice " + chosen.front()->get_name();
  return {Fault::bad_input, problem, fmt::format("Run '{} --help' for the usage.", command)};
}

}  // namespace

bool run_command_line(const Communicator& world, std::span<const Command> commands,
                      std::span<char*> arguments) {
  CLI::App program("Sluice answers batches of interprocedural dataflow queries.", "sluice");
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", "sluice " + release(), "Print the release");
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
      for (const Flag& flag : group.flags) add_flag(parser, group.title, flag);
    }
  }

  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForVersion& version) {
    if (world.is_root()) print(fmt::format("{}\n", version.what()));
    return true;
  } catch (const CLI::CallForHelp&) {
    if (world.is_root()) print(program.help());
    return true;
  } catch (const CLI::ParseError& error) {
    // A mistyped flag is the likely cause of whatever else is wrong.
    const std::vector<std::string> unknown = program.remaining(/*recurse=*/true);
    if (unknown.empty()) throw usage_error(program, error.what());
    throw usage_error(program, fmt::format("unexpected argument '{}'", unknown.front()));
  }
  for (const Command& command : commands) {
    if (!program.got_subcommand(command.name)) continue;
    command.run(world);
    return !world.is_root() || command.passed();
  }
  throw usage_error(program, "no command was given");
}

}  // namespace sluice::cli
