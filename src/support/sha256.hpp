#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "sluice/names.hpp"
#include "support/name_bytes.hpp"

struct evp_md_ctx_st;

namespace sluice {

static_assert(std::endian::native == std::endian::little, "digests hash little-endian numbers");

class Sha256 {
 public:
  Sha256();

  void add_bytes(std::span<const std::byte> bytes);
  void add_text(std::string_view text) { add_bytes(std::as_bytes(std::span(text))); }

  /// Each name, followed by a NUL.
  void add_names(const Names& names) {
    spell_names(
        names, names.size(), [](std::size_t index) { return index; },
        [&](std::string_view text) { add_text(text); });
  }

  /// `Number` is a number, or a struct of numbers with no padding.
  template <class Number>
  void add_numbers(std::span<const Number> numbers) {
    static_assert(std::is_floating_point_v<Number> ||
                  std::has_unique_object_representations_v<Number>);
    add_bytes(std::as_bytes(numbers));
  }
  void add_number(std::uint64_t number) { add_numbers<std::uint64_t>({&number, 1}); }

  /// Ends the digest, and gives it as 64 lower-case hex digits.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace sluice
