#include "frontend/input/link.hpp"

#include <deque>
#include <optional>

#include <fmt/format.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

#include "frontend/input/compilation.hpp"
#include "frontend/input/wording.hpp"
#include "frontend/paths.hpp"
#include "parallel/cores.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;

/// Hands out the units' modules in order, while Clang works ahead on the next ones.
class Modules {
 public:
  Modules(std::span<const Unit> units, const fs::path& clang, ModuleReader& reader)
      : waiting_(units), clang_(clang), reader_(reader) {
    unbind_from_first_place();
  }

  std::unique_ptr<llvm::Module> next(const Unit& unit, const Listener& listener) {
    const std::string name = for_message(unit.file);
    if (unit.kind == Unit::Kind::ir) return read_file(unit.file, name);

    for (; !waiting_.empty() && std::ssize(running_) < cores_; waiting_ = waiting_.subspan(1)) {
      if (waiting_.front().kind != Unit::Kind::ir) running_.emplace_back(waiting_.front(), clang_);
    }
    const std::string bitcode = running_.front().finish(listener);
    running_.pop_front();
    return reader_.read({bitcode, name});
  }

 private:
  std::unique_ptr<llvm::Module> read_file(const fs::path& file, const std::string& name) {
    const auto content = llvm::MemoryBuffer::getFile(file.native());
    if (!content) {
      throw Error(Fault::bad_input,
                  fmt::format("cannot read {}: {}", name, content.getError().message()),
                  "Check the file and its disk.");
    }
    llvm::StringRef bytes = (*content)->getBuffer();
    bytes.consume_front("\ufeff");
    return reader_.read({bytes, name});
  }

  std::span<const Unit> waiting_;
  const fs::path& clang_;
  ModuleReader& reader_;
  std::deque<Compilation> running_;
  int cores_ = count_cores();
};

bool is_strong(const llvm::GlobalValue& value) {
  return !value.hasLocalLinkage() && value.isStrongDefinitionForLinker();
}

/// Settles the names that both modules define, which the linker would refuse. Two variables become
/// one. Anything else gets a new link name in `added`, and its old one goes to `renamed`.
void settle_clashes(llvm::Module& program, llvm::Module& added, std::size_t number,
                    std::vector<std::string>& renamed) {
  for (llvm::GlobalValue& value : added.global_values()) {
    llvm::GlobalValue* const earlier = program.getNamedValue(value.getName());
    if (earlier == nullptr || !is_strong(*earlier) || !is_strong(value)) continue;
    auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(earlier);
    if (variable == nullptr || !llvm::isa<llvm::GlobalVariable>(value)) {
      renamed.push_back(value.getName().str());
      value.setName(fmt::format("{}.unit{}", renamed.back(), number));
    } else if (!value.hasAppendingLinkage()) {
      // `int x;` in one file gives way to `int x = 1;` in another.
      (variable->getInitializer()->isNullValue() ? *earlier : value)
          .setLinkage(llvm::GlobalValue::WeakAnyLinkage);
    }
  }
}

}  // namespace

LinkedProgram compile_and_link(std::span<const Unit> units, const fs::path& clang,
                               ModuleReader& reader, const Listener& listener) {
  Modules modules(units, clang, reader);
  LinkedProgram program;
  std::optional<llvm::Linker> linker;
  std::vector<std::string> renamed, without_places;
  for (std::size_t number = 0; number < units.size(); ++number) {
    const std::string name = for_message(units[number].file);
    listener.progress(fmt::format("Reading {} of {}: {}", number + 1, units.size(), name));
    std::unique_ptr<llvm::Module> module = modules.next(units[number], listener);
    if (module->debug_compile_units().empty()) without_places.push_back(name);
    for (const llvm::DICompileUnit* const source : module->debug_compile_units()) {
      program.sources.push_back(
          resolved(fs::path(source->getDirectory().str()) / source->getFilename().str()));
    }

    if (!linker) {
      program.module = std::move(module);
      linker.emplace(*program.module);
      continue;
    }
    settle_clashes(*program.module, *module, number, renamed);
    if (linker->linkInModule(std::move(module))) {
      throw Error(Fault::bad_input, fmt::format("cannot link {}: {}", name, reader.last_error()),
                  "Compile all the files for one target, or extract each program by itself.");
    }
  }

  if (!without_places.empty()) {
    listener.warning(fmt::format(
        "{} without debug information, so findings there will have no place; compile with -g",
        one_and_others(without_places.front(), without_places.size())));
  }
  llvm::sort(renamed);
  renamed.erase(std::unique(renamed.begin(), renamed.end()), renamed.end());
  if (!renamed.empty()) {
    listener.note(
        fmt::format("{} defined more than once; each definition serves its own file, and the "
                    "first by path serves the rest",
                    one_and_others(renamed.front(), renamed.size())));
  }
  return program;
}

}  // namespace sluice::frontend
