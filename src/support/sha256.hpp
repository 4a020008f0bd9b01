#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sluice/names.hpp"
#include "support/copy_name.hpp"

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
    add_names(names, names.size(), [](std::size_t index) { return index; });
  }
  /// The same for `names[place_of(0)]` to `names[place_of(count - 1)]`.
  template <class PlaceOf>
  void add_names(const Names& names, std::size_t count, PlaceOf place_of) {
    std::array<char, 1 << 14> text;  // an update for each short name would cost more than its bytes
    std::size_t used = 0;
    for (std::size_t i = 0; i < count; ++i) {
      std::string_view name = names[place_of(i)];
      if (used + name.size() + short_copy >= text.size()) {
        add_text({text.data(), std::exchange(used, 0)});
        add_text(std::exchange(name, {}));
      } else {
        copy_name(names, name, &text[used]);
      }
      used += name.size();
      text[used++] = '\0';
    }
    add_text({text.data(), used});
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
