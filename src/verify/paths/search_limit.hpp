#pragma once

#include <cstdint>

namespace sluice::verify {

/// A search calls this as it grows. It throws if that is interrupted or has outgrown the machine.
void check_search(std::uint64_t bytes);

/// Throws the Error for a search that has outgrown the machine.
[[noreturn]] void refuse_search();

}  // namespace sluice::verify
