#pragma once

#include <atomic>

namespace sluice {

/// Safe in a signal handler.
void delete_unfinished_files();

/// While this lives, delete_unfinished_files() deletes `path`.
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
