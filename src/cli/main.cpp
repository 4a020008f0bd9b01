#include <array>

#include "command.hpp"
#include "console.hpp"
#include "sluice/checkpoint.hpp"
#include "sluice/error.hpp"
#include "sluice/output_files.hpp"
#include "sluice/runtime.hpp"

namespace sluice::cli {
namespace {

int run(const Communicator& world, std::span<char*> arguments) {
  const std::array commands{solve_command(),   show_command(),
                            import_command(),  plan_command(),
                            explain_command(), generate_command(),
                            audit_command(),   diff_command(),
                            report_command(),  extract_command(arguments)};
  return run_command_line(world, commands, arguments);
}

}  // namespace
}  // namespace sluice::cli

int main(int argc, char** argv) {
  try {
    sluice::defer_stop_signal();  // before MPI starts, which takes a while
    const sluice::Launch launch;
    sluice::protect_outputs_from_signals();
    return sluice::cli::run(launch.world(), {argv, static_cast<std::size_t>(argc)});
  } catch (const sluice::Error& error) {  // MPI did not start, so there is nobody to agree with
    sluice::cli::report(error);
    return static_cast<int>(error.fault());
  }
}
