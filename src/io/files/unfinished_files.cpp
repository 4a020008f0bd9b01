#include "io/files/unfinished_files.hpp"

#include <array>
#include <csignal>

#include <unistd.h>

#include "sluice/output_files.hpp"

namespace sluice {
namespace {

// A signal handler can neither lock nor allocate, so the paths sit in fixed, lock-free slots.
// A command has two files open at most; any that find no slot are left behind by a signal.
std::array<std::atomic<const char*>, 16> unfinished;

void delete_unfinished_and_die(int signal) {
  delete_unfinished_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void delete_unfinished_files() {
  for (const auto& slot : unfinished) {
    if (const char* path = slot.load()) unlink(path);
  }
}

DeleteOnSignal::DeleteOnSignal(const char* path) {
  for (auto& slot : unfinished) {
    const char* vacant = nullptr;
    if (!slot.compare_exchange_strong(vacant, path)) continue;
    slot_ = &slot;
    return;
  }
}

DeleteOnSignal::~DeleteOnSignal() {
  if (slot_ != nullptr) slot_->store(nullptr);
}

void protect_outputs_from_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    // One that was ignored, as under nohup, stays ignored.
    if (std::signal(signal, delete_unfinished_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace sluice
