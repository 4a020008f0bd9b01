#include "frontend/link/interpreters.hpp"

#include <algorithm>
#include <array>

namespace sluice::frontend {

bool is_interpreter(std::string_view path) {
  static constexpr std::array names{
      // Shells and languages.
      "sh", "ash", "bash", "rbash", "dash", "ksh", "mksh", "zsh", "csh", "tcsh", "fish", "busybox",
      "pwsh", "awk", "gawk", "mawk", "expect", "lua", "luajit", "node", "nodejs", "perl", "php",
      "python", "ruby", "tclsh", "wish",
      // Programs that start the program that an argument names.
      "chroot", "doas", "env", "flock", "nice", "nohup", "nsenter", "pkexec", "rsh", "runuser",
      "setsid", "ssh", "stdbuf", "su", "sudo", "time", "timeout", "unshare", "watch", "xargs",
      "bwrap", "chrt", "docker", "firejail", "gdb", "gosu", "ionice", "kubectl", "ltrace", "podman",
      "prlimit", "runcon", "screen", "script", "setpriv", "sg", "strace", "su-exec", "systemd-run",
      "taskset", "tmux", "valgrind", "xterm"};
  std::string_view name = path.substr(path.rfind('/') + 1);
  name = name.substr(0, name.find_last_not_of("0123456789.") + 1);  // as in python3.11
  return std::ranges::find(names, name) != names.end();
}

}  // namespace sluice::frontend
