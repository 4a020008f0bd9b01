#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sluice/detail/buffer.hpp"

namespace sluice {

/// A list of strings, packed end to end.
class Names {
 public:
  Names() = default;
  Names(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) push_back(name);
  }
  /// For Sluice's own use. `ends` says where in `bytes` each name ends.
  static Names packed(Buffer<char> bytes, Buffer<std::uint64_t> ends) {
    Names names;
    names.bytes_ = std::move(bytes);
    names.ends_ = std::move(ends);
    return names;
  }

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {bytes_.data() + begin, ends_[index] - begin};
  }
  /// All the names, with nothing between them.
  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }

  void push_back(std::string_view name) {
    append_bytes(name);
    ends_.push_back(bytes_.size());
  }
  void append(const Names& more) {
    const std::size_t before = size(), added = more.size(), offset = bytes_.size();
    append_bytes(more.bytes());
    ends_.resize(before + added);
    for (std::size_t i = 0; i < added; ++i) ends_[before + i] = offset + more.ends_[i];
  }

  bool operator==(const Names&) const = default;

 private:
  void append_bytes(std::string_view text) {
    const std::size_t before = bytes_.size();
    Buffer<char> outgrown;  // `text` may lie in it
    if (before + text.size() > bytes_.capacity()) {
      outgrown.swap(bytes_);
      bytes_.reserve(2 * before + text.size());
    }
    bytes_.resize(before + text.size());
    std::copy(outgrown.begin(), outgrown.end(), bytes_.data());
    std::copy(text.begin(), text.end(), bytes_.data() + before);
  }

  Buffer<char> bytes_;
  Buffer<std::uint64_t> ends_;
};

/// Vertex order: fewer bytes first, then bytewise. Decimal numbers therefore sort by value.
inline bool in_vertex_order(std::string_view first, std::string_view second) {
  return first.size() != second.size() ? first.size() < second.size() : first < second;
}

}  // namespace sluice
