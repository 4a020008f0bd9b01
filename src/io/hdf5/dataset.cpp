#include "io/hdf5/dataset.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/checked.hpp"

namespace sluice::hdf5 {
namespace {

Handle space_of(Shape shape) {
  const std::array<hsize_t, 2> sizes{shape.rows, shape.columns};
  return {H5Screate_simple(shape.columns == 0 ? 1 : 2, sizes.data(), nullptr), "H5Screate_simple"};
}

}  // namespace

Handle stored_type(Item item, Shape shape) {
  if (item == Item::string) return string_type(shape.string_width);
  const hid_t integer = item == Item::uint32 ? H5T_STD_U32LE : H5T_STD_U64LE;
  return {H5Tcopy(item == Item::float64 ? H5T_IEEE_F64LE : integer), "H5Tcopy"};
}

std::uint64_t least_bytes(Item item, Shape shape) {
  const std::uint64_t string_bytes =
      shape.string_width == 0 ? widest_padded_string : shape.string_width;
  const std::uint64_t number_bytes = item == Item::uint32 ? 4 : 8;
  return checked_product(checked_product(shape.rows, shape.row_length()),
                         item == Item::string ? string_bytes : number_bytes);
}

Dataset::Dataset(File& file, const std::string& path, Item item, Shape shape)
    : file_(&file), path_(path), shape_(shape) {
  for (auto slash = path.find('/', 1); slash != path.npos; slash = path.find('/', slash + 1)) {
    if (!file.has(path.substr(0, slash))) file.add_group(path.substr(0, slash));
  }
  const Handle creation = timeless(H5P_DATASET_CREATE);
  check(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY), "H5Pset_alloc_time");
  handle_ = Handle(H5Dcreate2(file.id(), path.c_str(), stored_type(item, shape), space_of(shape),
                              H5P_DEFAULT, creation, H5P_DEFAULT),
                   "H5Dcreate2");
}

Dataset::Dataset(File& file, const std::string& path) : file_(&file), path_(path) {
  const hid_t opened = H5Dopen2(file.id(), path.c_str(), H5P_DEFAULT);
  if (opened < 0) throw Failure(fmt::format("{} is missing or unreadable", path));
  handle_ = Handle(opened, "H5Dopen2");

  const Handle space(H5Dget_space(handle_), "H5Dget_space");
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int dimensions =
      check(H5Sget_simple_extent_dims(space, sizes.data(), nullptr), "H5Sget_simple_extent_dims");
  shape_ = {sizes[0], sizes[1]};
  const Handle type(H5Dget_type(handle_), "H5Dget_type");
  if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0) {
    shape_.string_width = H5Tget_size(type);
  }
  if (dimensions != (shape_.columns == 0 ? 1 : 2) || shape_.string_width > widest_padded_string) {
    throw Failure(fmt::format("{} has the wrong shape", path));
  }
}

Handle Dataset::select(std::uint64_t first_row, std::uint64_t rows) const {
  if (first_row > shape_.rows || rows > shape_.rows - first_row) {
    throw Failure(fmt::format("{} has only {} rows", path_, shape_.rows));
  }
  Handle space = space_of(shape_);
  const std::array<hsize_t, 2> start{first_row, 0}, count{rows, shape_.columns};
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr),
        "H5Sselect_hyperslab");
  return space;
}

void Dataset::write(hid_t memory_type, const void* values, std::uint64_t count) {
  if (count == 0) return;
  if (count % shape_.row_length() != 0) throw Failure(path_ + " got part of a row");
  const std::uint64_t rows = count / shape_.row_length();
  check(H5Dwrite(handle_, memory_type, space_of({rows, shape_.columns}),
                 select(rows_written_, rows), H5P_DEFAULT, values),
        "H5Dwrite");
  rows_written_ += rows;
}

void Dataset::append(std::span<const std::uint64_t> values) {
  write(H5T_NATIVE_UINT64, values.data(), values.size());
}

void Dataset::append(std::span<const double> values) {
  write(H5T_NATIVE_DOUBLE, values.data(), values.size());
}

void Dataset::append(const Names& names) {
  if (names.bytes().find('\0') != std::string_view::npos) {
    throw Failure(fmt::format("a name in {} holds a NUL", path_));
  }
  if (shape_.string_width != 0) return append_padded(names);
  // HDF5 allocates the strings of one write in an order that depends on their number, so they
  // always go in the same blocks.
  constexpr std::size_t names_per_block = 1 << 14;
  for (std::size_t i = 0; i < names.size(); ++i) {
    waiting_starts_.push_back(waiting_text_.size());
    waiting_text_.append(names[i]).push_back('\0');
    const std::size_t waiting = waiting_starts_.size();
    if (waiting == names_per_block || rows_written_ + waiting >= shape_.rows) write_waiting_names();
  }
}

void Dataset::append_padded(const Names& names) {
  const std::size_t width = shape_.string_width;
  const auto write_rows = [&](std::string_view rows) {
    write(string_type(width), rows.data(), rows.size() / width);
  };
  if (!pad_names(names, width, write_rows)) {
    throw Failure(fmt::format("a name in {} has more than {} bytes", path_, width));
  }
}

void Dataset::write_waiting_names() {
  std::vector<const char*> strings(waiting_starts_.size());
  for (std::size_t i = 0; i < strings.size(); ++i) strings[i] = &waiting_text_[waiting_starts_[i]];
  write(string_type(), strings.data(), strings.size());
  waiting_text_.clear();
  waiting_starts_.clear();
}

std::uint64_t Dataset::offset() const { return H5Dget_offset(handle_); }

void Dataset::check_complete() const {
  if (rows_written_ == shape_.rows) return;
  throw Failure(fmt::format("{} got {} of its {} rows", path_,
                            rows_written_ + waiting_starts_.size(), shape_.rows));
}

template <class Value>
std::vector<Value> Dataset::read_as(hid_t memory_type, std::uint64_t first_row, std::uint64_t rows,
                                    std::size_t values_per_item) const {
  if (rows == 0) return {};
  const Handle selection = select(first_row, rows);
  std::vector<Value> values(checked_product(rows, shape_.row_length() * values_per_item));
  check(H5Dread(handle_, memory_type, space_of({rows, shape_.columns}), selection, H5P_DEFAULT,
                values.data()),
        "H5Dread");
  return values;
}

std::vector<std::uint64_t> Dataset::read_integers(std::uint64_t first_row,
                                                  std::uint64_t rows) const {
  return read_as<std::uint64_t>(H5T_NATIVE_UINT64, first_row, rows);
}

std::vector<double> Dataset::read_doubles(std::uint64_t first_row, std::uint64_t rows) const {
  return read_as<double>(H5T_NATIVE_DOUBLE, first_row, rows);
}

Names Dataset::read_names(std::uint64_t first_row, std::uint64_t rows) const {
  Names names;
  if (shape_.string_width != 0) {
    const std::size_t width = shape_.string_width;
    const std::vector<char> bytes = read_as<char>(string_type(width), first_row, rows, width);
    for (std::size_t at = 0; at < bytes.size(); at += width) {
      const std::string_view padded(&bytes[at], width);
      const std::string_view text = padded.substr(0, padded.find('\0'));
      // Other readers would take what follows the first NUL for a part of the name.
      if (padded.find_first_not_of('\0', text.size()) != std::string_view::npos) {
        throw Failure(fmt::format("a name in {} holds a NUL", path_));
      }
      names.push_back(text);
    }
    return names;
  }
  for (const auto reference : read_as<StringReference>(string_reference_type(), first_row, rows)) {
    names.push_back(file_->strings().find(reference));
  }
  return names;
}

}  // namespace sluice::hdf5
