#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// A list of strings, packed end to end.
class Names {
 public:
  Names() = default;
  Names(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) push_back(name);
  }

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {bytes_.data() + begin, ends_[index] - begin};
  }
  /// All the names, with nothing between them.
  std::string_view bytes() const { return bytes_; }

  void push_back(std::string_view name) {
    bytes_.append(name);
    ends_.push_back(bytes_.size());
  }
  void append(const Names& more) {
    for (std::size_t i = 0; i < more.size(); ++i) push_back(more[i]);
  }

  bool operator==(const Names&) const = default;

 private:
  std::string bytes_;
  std::vector<std::uint64_t> ends_;
};

/// Vertex order: fewer bytes first, then bytewise. Decimal numbers therefore sort by value.
inline bool in_vertex_order(std::string_view first, std::string_view second) {
  return first.size() != second.size() ? first.size() < second.size() : first < second;
}

}  // namespace sluice
