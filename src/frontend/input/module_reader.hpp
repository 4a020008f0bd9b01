// LLVM's ways to complain, turned into Sluice's.
#pragma once

#include <memory>
#include <string>

#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/MemoryBufferRef.h>

#include "frontend/extract.hpp"

namespace llvm {
class Module;
}

namespace sluice::frontend {

/// Must outlive its modules. One per process, since LLVM's last-resort handlers are global.
class ModuleReader {
 public:
  explicit ModuleReader(const Listener& listener);
  ~ModuleReader();
  ModuleReader(const ModuleReader&) = delete;
  ModuleReader& operator=(const ModuleReader&) = delete;

  /// Text or bitcode, verified. Messages call it by the buffer's identifier.
  std::unique_ptr<llvm::Module> read(llvm::MemoryBufferRef content);

  /// What LLVM last reported as an error, for its calls that return only a flag.
  const std::string& last_error() const { return last_error_; }

 private:
  void hear(const llvm::DiagnosticInfo& diagnostic);
  Error failure(const std::string& reason) const;

  const Listener& listener_;
  llvm::LLVMContext context_;
  std::string being_read_;
  std::string last_error_;
};

}  // namespace sluice::frontend
