#pragma once

#include <string>

#include <sys/types.h>

#include "frontend/input/memory_file.hpp"
#include "frontend/input/units.hpp"

namespace sluice::frontend {

/// A run of Clang on one C file, which goes on in the background until finish() or destruction.
class Compilation {
 public:
  /// `unit` must outlive this. An empty `clang` stands for the one that matches this LLVM.
  Compilation(const Unit& unit, const std::filesystem::path& clang);
  ~Compilation();
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;

  /// Waits for the bitcode. If there is none, passes on Clang's message and throws.
  std::string finish(const Listener& listener);

 private:
  const Unit& unit_;
  MemoryFile bitcode_, messages_;
  pid_t process_ = 0;
};

}  // namespace sluice::frontend
