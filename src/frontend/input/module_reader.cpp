#include "frontend/input/module_reader.hpp"

#include <fmt/format.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

namespace sluice::frontend {
namespace {

std::string first_line(llvm::StringRef text) { return text.split('\n').first.str(); }

}  // namespace

ModuleReader::ModuleReader(const Listener& listener) : listener_(listener) {
  // LLVM is built without exceptions, so none of these may throw.
  context_.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo& diagnostic, void* self) {
        static_cast<ModuleReader*>(self)->hear(diagnostic);
      },
      this);
  llvm::install_fatal_error_handler(
      [](void* self, const char* reason, bool) {
        const auto& reader = *static_cast<ModuleReader*>(self);
        reader.listener_.fatal(reader.failure(reason));
      },
      this);
  llvm::install_bad_alloc_error_handler(
      [](void* self, const char*, bool) {
        static_cast<ModuleReader*>(self)->listener_.fatal(
            Error(Fault::out_of_resource, "out of memory", "Give the job more memory."));
      },
      this);
}

ModuleReader::~ModuleReader() {
  llvm::remove_bad_alloc_error_handler();
  llvm::remove_fatal_error_handler();
}

void ModuleReader::hear(const llvm::DiagnosticInfo& diagnostic) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic.print(printer);
  if (diagnostic.getSeverity() == llvm::DS_Error) last_error_ = first_line(text);
  if (diagnostic.getSeverity() == llvm::DS_Warning) listener_.warning(first_line(text));
}

Error ModuleReader::failure(const std::string& reason) const {
  if (being_read_.empty()) {
    return {Fault::out_of_resource, fmt::format("LLVM failed: {}", first_line(reason)),
            "If the cause is not in this message, report it as a bug in Sluice."};
  }
  return {Fault::bad_input,
          fmt::format("{} does not give valid LLVM 14 IR: {}", being_read_, first_line(reason)),
          "Compile the C source with Clang 14, as in 'clang-14 -g -c -emit-llvm'."};
}

std::unique_ptr<llvm::Module> ModuleReader::read(llvm::MemoryBufferRef content) {
  being_read_ = content.getBufferIdentifier();
  if (content.getBufferSize() == 0) throw failure("it is empty");

  llvm::SMDiagnostic mistake;
  std::unique_ptr<llvm::Module> module = llvm::parseIR(content, mistake, context_);
  if (module == nullptr) {
    const std::string line =
        mistake.getLineNo() > 0 ? fmt::format("line {}: ", mistake.getLineNo()) : "";
    throw failure(line + mistake.getMessage().str());
  }
  std::string flaws;
  llvm::raw_string_ostream stream(flaws);
  if (llvm::verifyModule(*module, &stream)) throw failure(flaws);
  being_read_.clear();
  return module;
}

}  // namespace sluice::frontend
