#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/name_key.hpp"
#include "sluice/names.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Numbers distinct names, which hold no NUL, in the order in which they are first seen.
class NameInterner {
 public:
  /// A name in the form in which it is looked up.
  class Request {
   public:
    /// The name is `head` and then `last`.
    void set(std::string_view head, char last) {
      if (head.size() >= key_bytes) return set_long(head, last);
      key_ = std::uint64_t{static_cast<unsigned char>(last)} << head_bits | key_of(head);
    }

   private:
    friend class NameInterner;
    void set_long(std::string_view head, char last);

    std::uint64_t key_ = 0;
    std::string text_;  // only if the key is a hash
  };

  Index intern(std::string_view name);
  /// The same for a few names at once, which is faster, since their cache misses overlap.
  void intern(std::span<const Request> requests, std::span<Index> numbers);

  const Names& names() const { return names_; }

 private:
  struct [[gnu::packed]] Slot {
    std::uint64_t key = 0;
    Index name = no_index;
  };

  /// A short name is its own key, with its last byte on top, so finding it reads only its slot. A
  /// longer name's key is a hash, whose top byte is zero.
  static constexpr int head_bits = 56;
  static bool is_hash(std::uint64_t key) { return key >> head_bits == 0; }

  Index find_or_add(const Request& request, std::size_t home);
  Index add(const Request& request, std::size_t slot);
  void grow();

  Names names_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);  // open addressing; a power of two
  Index empty_name_ = no_index;
  Request request_;  // kept for the room in its text
};

}  // namespace sluice
