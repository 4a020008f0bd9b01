#pragma once

#include <atomic>

namespace sluice {

/// While this lives, the handlers of protect_outputs_from_signals() delete `path`.
class DeleteOnSignal {
 public:
  explicit DeleteOnSignal(const char* path);
  ~DeleteOnSignal();
  DeleteOnSignal(const DeleteOnSignal&) = delete;
  DeleteOnSignal& operator=(const DeleteOnSignal&) = delete;

 private:
  std::atomic<const char*>* slot_ = nullptr;
};

}  // namespace sluice
