#pragma once

#include <cstddef>
#include <cstdint>

#include <sys/mman.h>

namespace sluice {

/// Asks for huge pages under an array that is not yet touched. Random access to a large array
/// otherwise spends much of its time on address translation. It is only advice, so it cannot fail.
inline void prefer_huge_pages(void* array, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(array) % huge_page;
  if (bytes < skipped + huge_page) return;
  madvise(static_cast<char*>(array) + skipped, (bytes - skipped) / huge_page * huge_page,
          MADV_HUGEPAGE);
}

}  // namespace sluice
