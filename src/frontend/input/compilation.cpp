#include "frontend/input/compilation.hpp"

#include <csignal>
#include <cstring>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "frontend/input/spare_headers.hpp"
#include "frontend/paths.hpp"

namespace sluice::frontend {
namespace {

Words command_for(const Unit& unit, const std::filesystem::path& clang) {
  // Clang hands the bare name to its second stage, which would read flags from the rest of it.
  if (unit.file.filename().string().starts_with('@')) {
    throw Error(
        Fault::bad_input,
        fmt::format("Clang would take the name of {} for a response file", for_message(unit.file)),
        "Give it a name that does not start with @.");
  }
  Words words{clang.empty() ? "clang-14" : clang.string()};
  words.insert(words.end(), unit.flags.begin(), unit.flags.end());
  words.insert(words.end(), spare_header_flags().begin(), spare_header_flags().end());
  // These come last, so they win. The analysis wants the program as it was written: with its names
  // and places, and its library calls neither expanded, checked nor instrumented.
  words.insert(words.end(), {"-g",
                             "-gcolumn-info",
                             "-fdebug-compilation-dir=" + unit.folder.string(),
                             "-O0",
                             "-Xclang",
                             "-disable-O0-optnone",
                             "-fno-discard-value-names",
                             "-fno-builtin",
                             "-U_FORTIFY_SOURCE",
                             "-fno-sanitize=all",
                             "-fno-lto",
                             "-w",
                             "-Qunused-arguments",
                             "-fno-color-diagnostics",
                             "-fno-crash-diagnostics",
                             "-c",
                             "-emit-llvm",
                             "-o",
                             "-",
                             "-x",
                             "c",
                             unit.file.string()});
  return words;
}

}  // namespace

Compilation::Compilation(const Unit& unit, const std::filesystem::path& clang) : unit_(unit) {
  Words words = command_for(unit, clang);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, bitcode_.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, messages_.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  const int failure =
      posix_spawnp(&process_, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) {
    throw Error(Fault::bad_input,
                fmt::format("cannot run {}: {}", words[0], std::strerror(failure)),
                "Install Clang 14 (Debian's package clang-14), or name it with --clang.");
  }
}

Compilation::~Compilation() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

std::string Compilation::finish(const Listener& listener) {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  if (status == 0) return bitcode_.content();

  std::istringstream messages(messages_.content());
  for (std::string line; std::getline(messages, line);) listener.compiler_line(line);
  if (WIFSIGNALED(status)) {
    throw Error(Fault::out_of_resource,
                fmt::format("Clang ended early on {}: {}", for_message(unit_.file),
                            strsignal(WTERMSIG(status))),
                "Give the job more memory, or leave that file out.");
  }
  throw Error(Fault::bad_input, fmt::format("{} does not compile", for_message(unit_.file)),
              "Correct what Clang reports above, or add the flags that the file needs after '--', "
              "as in '-- -Iinclude'.");
}

}  // namespace sluice::frontend
