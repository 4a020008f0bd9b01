#include "progress_line.hpp"

#include <cstdio>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

// Open MPI gives every rank a pipe as standard error, and a terminal of its own making as standard
// output, wherever the two end up. So a rank that mpirun itself started asks where mpirun's goes.
bool mpirun_writes_to_terminal() {
  const fs::path parent = fmt::format("/proc/{}", getppid());
  std::error_code unknown;
  const fs::path program = fs::read_symlink(parent / "exe", unknown).filename();
  return (program == "orterun" || program == "prterun" || program == "prte") &&
         fs::is_fifo("/proc/self/fd/2", unknown) &&
         fs::read_symlink(parent / "fd/2", unknown).parent_path() == "/dev/pts";
}

}  // namespace

ProgressLine::ProgressLine(bool wanted)
    : visible_(wanted && (isatty(STDERR_FILENO) != 0 || mpirun_writes_to_terminal())) {}

void ProgressLine::show(std::string_view text) {
  if (!visible_ || text == shown_) return;
  // Spaces wipe the old text, and work on terminals that know no escape sequences.
  std::fputs(fmt::format("\r{:{}}\r{}", "", shown_.size(), text).c_str(), stderr);
  shown_ = text;
}

}  // namespace sluice::cli
