#include "frontend/input/memory_file.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sluice/error.hpp"

namespace sluice::frontend {
namespace {

void check(bool succeeded) {
  if (succeeded) return;
  throw Error(Fault::out_of_resource,
              fmt::format("cannot hold Clang's files: {}", std::strerror(errno)),
              "Give the job more memory, or raise 'ulimit -n'.");
}

}  // namespace

MemoryFile::MemoryFile(std::string_view content) : descriptor_(memfd_create("clang", MFD_CLOEXEC)) {
  check(descriptor_ != -1);
  check(write(descriptor_, content.data(), content.size()) == std::ssize(content));
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::string MemoryFile::content() const {
  std::string bytes(lseek(descriptor_, 0, SEEK_END), '\0');
  check(pread(descriptor_, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return bytes;
}

}  // namespace sluice::frontend
