// Large arrays get huge pages. Reading and condensing a graph go all over such arrays, and spend a
// quarter of their time on page faults and address translation without this. It is the program's
// choice, so the library leaves `new` alone.
#include <cstdlib>
#include <new>

#include <malloc.h>
#include <sys/mman.h>

namespace {

// A freed array of up to 32 MiB serves the next one, whose pages then need no faults. The solver
// hands what is left back to the system between its phases.
[[maybe_unused]] const bool reuses_freed_arrays =
    mallopt(M_MMAP_THRESHOLD, 32 << 20) != 0 && mallopt(M_TRIM_THRESHOLD, 64 << 20) != 0;

}  // namespace

void* operator new(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* memory = nullptr;
  if (bytes < huge_page) {
    memory = std::malloc(bytes == 0 ? 1 : bytes);
  } else if (posix_memalign(&memory, huge_page, bytes) == 0) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);  // only advice
  }
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
