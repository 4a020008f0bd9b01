#include "support/checked.hpp"

#include <fmt/format.h>

#include "sluice/error.hpp"

namespace sluice {

void refuse_index(std::uint64_t count, std::string_view things) {
  throw Error(Fault::out_of_resource,
              fmt::format("one rank needs {} {}, and can index {}", count, things, no_index - 1),
              "Spread the graph over more ranks.");
}

std::uint64_t checked_product(std::uint64_t first, std::uint64_t second) {
  std::uint64_t product = 0;
  if (!__builtin_mul_overflow(first, second, &product)) return product;
  throw Error(Fault::out_of_resource,
              fmt::format("an array of {} by {} items is too large to address", first, second),
              "Spread the graph over more ranks.");
}

}  // namespace sluice
