#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sluice/result_file.hpp"

namespace sluice::verify {

/// A column of a result file, of which only the part last asked for is in memory.
template <class Item>
class ColumnWindow {
 public:
  using Read = std::function<std::vector<Item>(std::uint64_t first, std::uint64_t count)>;

  ColumnWindow(Read read, std::uint64_t rows, std::uint64_t row_length = 1)
      : read_(std::move(read)), rows_(rows), row_length_(row_length) {}

  /// Valid until the next call.
  std::span<const Item> rows(std::uint64_t first, std::uint64_t count) {
    if (count == 0) return {};
    if (first < begin_ || first + count > end_) {
      const std::uint64_t ahead = std::min(items_per_read / row_length_, rows_ - first);
      held_ = read_(first, std::max(count, ahead));
      begin_ = first;
      end_ = first + std::max(count, ahead);
    }
    return std::span(held_).subspan((first - begin_) * row_length_, count * row_length_);
  }

 private:
  static constexpr std::uint64_t items_per_read = 1 << 12;

  Read read_;
  std::uint64_t rows_, row_length_;
  std::vector<Item> held_;
  std::uint64_t begin_ = 0, end_ = 0;
};

inline ColumnWindow<std::uint64_t> window_on(const ResultReader& reader, IntegerColumn column,
                                             std::uint64_t rows) {
  return {[&reader, column](auto first, auto count) { return reader.read(column, first, count); },
          rows};
}

inline ColumnWindow<double> window_on_scores(const ResultReader& reader) {
  return {[&reader](auto first, auto count) { return reader.read_scores(first, count); },
          reader.header().queries, reader.header().channels.size()};
}

}  // namespace sluice::verify
