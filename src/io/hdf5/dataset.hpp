#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/hdf5/file.hpp"
#include "sluice/names.hpp"
#include "support/name_bytes.hpp"

namespace sluice::hdf5 {

/// How a file stores each item.
enum class Item { string, uint32, uint64, float64 };

/// A variable-length string costs this many bytes beside its text, and a call into HDF5's heap. So
/// strings that are no longer are stored padded to one width, which is smaller and much faster.
inline constexpr std::uint64_t widest_padded_string = widest_padded_name;

struct Shape {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;       ///< 0 in a dataset of one dimension
  std::uint64_t string_width = 0;  ///< of padded strings; 0 for any other item

  std::uint64_t row_length() const { return columns == 0 ? 1 : columns; }
  bool operator==(const Shape&) const = default;
};

Handle stored_type(Item item, Shape shape);

/// The disk space that a dataset takes at least.
std::uint64_t least_bytes(Item item, Shape shape);

/// A contiguous dataset of one or two dimensions, read and appended in whole rows. The File must
/// outlive it and stay where it is.
class Dataset {
 public:
  /// Creates it, with its groups, and fixes its place in the file.
  Dataset(File& file, const std::string& path, Item item, Shape shape);
  /// Opens it.
  Dataset(File& file, const std::string& path);

  Shape shape() const { return shape_; }

  /// How the rows are cut into calls never changes the file's bytes.
  void append(std::span<const std::uint64_t> values);
  void append(std::span<const double> values);
  void append(const Names& names);
  /// Where in the file its rows start.
  std::uint64_t offset() const;
  /// A Failure unless every row has been appended.
  void check_complete() const;

  std::vector<std::uint64_t> read_integers(std::uint64_t first_row, std::uint64_t rows) const;
  std::vector<double> read_doubles(std::uint64_t first_row, std::uint64_t rows) const;
  Names read_names(std::uint64_t first_row, std::uint64_t rows) const;

 private:
  Handle select(std::uint64_t first_row, std::uint64_t rows) const;
  void append_padded(const Names& names);
  void write_waiting_names();
  void write(hid_t memory_type, const void* values, std::uint64_t count);
  template <class Value>
  std::vector<Value> read_as(hid_t memory_type, std::uint64_t first_row, std::uint64_t rows,
                             std::size_t values_per_item = 1) const;

  File* file_;
  std::string path_;
  Shape shape_;
  Handle handle_;
  std::uint64_t rows_written_ = 0;
  std::string waiting_text_;  // names that do not fill a block yet, each with a NUL
  std::vector<std::size_t> waiting_starts_;
};

}  // namespace sluice::hdf5
