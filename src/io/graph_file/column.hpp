// A column is a dataset of unsigned integers of any width, with a checksum for each block of them.
// Every call may throw an hdf5::Failure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/hdf5/file.hpp"
#include "parallel/blocks.hpp"

namespace sluice::graph_file {

/// The bytes of the narrowest integer that holds `largest`.
std::size_t width_for(std::uint64_t largest);

/// Takes exactly `size` items. How they are cut into calls never changes the file's bytes.
class ColumnWriter {
 public:
  ColumnWriter(hdf5::File& file, const std::string& path, std::uint64_t size, std::size_t width);

  void append(std::span<const std::uint64_t> items);

 private:
  void write_block();

  std::uint64_t size_, written_ = 0;
  hid_t type_;
  hdf5::Handle items_, checksums_;
  std::vector<std::uint64_t> block_;
};

/// Holds one block at a time, so it is fast only for items taken in order.
class ColumnReader {
 public:
  /// A column that opens has all its items in the file, so its size is safe to allocate.
  ColumnReader(const hdf5::File& file, std::string path);

  std::uint64_t size() const { return size_; }
  std::uint64_t operator[](std::uint64_t index) {
    if (!held_.contains(index)) read_block_of(index);
    return block_[index - held_.begin];
  }
  std::span<const std::uint32_t> checksums() const { return checksums_; }
  /// A checksum of the whole content.
  std::uint64_t fingerprint() const;

  /// Unless `sound`, a Failure that says the column `fault`, such as "is not in order".
  void require(bool sound, const char* fault) const {
    if (!sound) fail(fault);
  }

 private:
  [[noreturn]] void fail(const char* fault) const;
  void read_block_of(std::uint64_t index);

  std::string path_;
  hdf5::Handle items_, type_;
  std::uint64_t size_;
  std::vector<std::uint32_t> checksums_;
  Range held_;
  std::vector<std::uint64_t> block_;
};

/// Rows that lie end to end in other columns.
class Rows {
 public:
  Rows(ColumnReader offsets, std::uint64_t items) : offsets_(std::move(offsets)), items_(items) {
    offsets_.require(offsets_[0] == 0 && offsets_[size()] == items,
                     "does not run from 0 to the number of items");
  }

  std::uint64_t size() const { return offsets_.size() - 1; }
  Range items_of(Range rows) {
    const Range items{offsets_[rows.begin], offsets_[rows.end]};
    offsets_.require(items.begin <= items.end && items.end <= items_, "is not in order");
    return items;
  }

 private:
  ColumnReader offsets_;
  std::uint64_t items_;
};

}  // namespace sluice::graph_file
