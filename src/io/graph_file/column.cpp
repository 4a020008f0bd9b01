#include "io/graph_file/column.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <zlib.h>

#include "io/graph_file/layout.hpp"
#include "support/checked.hpp"

namespace sluice::graph_file {
namespace {

using hdf5::check;
using hdf5::Failure;
using hdf5::Handle;

hid_t unsigned_type(std::size_t width) {
  if (width == 1) return H5T_STD_U8LE;
  if (width == 2) return H5T_STD_U16LE;
  return width == 4 ? H5T_STD_U32LE : H5T_STD_U64LE;
}

std::uint32_t checksum(const void* bytes, std::size_t count) {
  return static_cast<std::uint32_t>(crc32_z(0, static_cast<const Bytef*>(bytes), count));
}

Handle space_of(hsize_t size) { return {H5Screate_simple(1, &size, nullptr), "H5Screate_simple"}; }

Handle select(hid_t dataset, Range items) {
  Handle space(H5Dget_space(dataset), "H5Dget_space");
  const hsize_t start = items.begin, count = items.size();
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, nullptr, &count, nullptr),
        "H5Sselect_hyperslab");
  return space;
}

void write(hid_t dataset, Range items, hid_t type, const void* values) {
  check(
      H5Dwrite(dataset, type, space_of(items.size()), select(dataset, items), H5P_DEFAULT, values),
      "H5Dwrite");
}

void read(hid_t dataset, Range items, hid_t type, void* values) {
  if (items.size() == 0) return;
  check(H5Dread(dataset, type, space_of(items.size()), select(dataset, items), H5P_DEFAULT, values),
        "H5Dread");
}

Handle create(hdf5::File& file, const std::string& path, std::uint64_t size, hid_t type) {
  const std::string group = path.substr(0, path.rfind('/'));
  if (!file.has(group)) file.add_group(group);
  return {H5Dcreate2(file.id(), path.c_str(), type, space_of(size), H5P_DEFAULT,
                     hdf5::timeless(H5P_DATASET_CREATE), H5P_DEFAULT),
          "H5Dcreate2"};
}

Handle open(const hdf5::File& file, const std::string& path) {
  const hid_t dataset = H5Dopen2(file.id(), path.c_str(), H5P_DEFAULT);
  if (dataset < 0) throw Failure(path + " is missing or unreadable");
  return {dataset, "H5Dopen2"};
}

/// Also checks that the dataset has the form of a column.
std::uint64_t size_of(const hdf5::File& file, hid_t dataset, const std::string& path) {
  const Handle type(H5Dget_type(dataset), "H5Dget_type");
  const Handle space(H5Dget_space(dataset), "H5Dget_space");
  const std::size_t width = H5Tget_size(type);
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  if (H5Tequal(type, unsigned_type(width)) <= 0 ||
      H5Sget_simple_extent_dims(space, sizes.data(), nullptr) != 1) {
    throw Failure(path + " is not a list of unsigned little-endian integers");
  }
  // Only a contiguous dataset that has been written has an offset.
  hsize_t file_bytes = 0;
  check(H5Fget_filesize(file.id(), &file_bytes), "H5Fget_filesize");
  const haddr_t offset = H5Dget_offset(dataset);
  if (sizes[0] != 0 && (offset > file_bytes || sizes[0] > (file_bytes - offset) / width)) {
    throw Failure(path + " is not stored whole, in one uncompressed piece");
  }
  return sizes[0];
}

}  // namespace

std::size_t width_for(std::uint64_t largest) {
  std::size_t width = 1;
  while (width < sizeof largest && largest >> 8 * width != 0) width *= 2;
  return width;
}

ColumnWriter::ColumnWriter(hdf5::File& file, const std::string& path, std::uint64_t size,
                           std::size_t width)
    : size_(size),
      type_(unsigned_type(width)),
      items_(create(file, path, size, type_)),
      checksums_(
          create(file, checksums_path(path), divide_up(size, items_per_block), H5T_STD_U32LE)) {}

void ColumnWriter::append(std::span<const std::uint64_t> items) {
  while (!items.empty()) {
    const auto taken = items.first(std::min(items.size(), items_per_block - block_.size()));
    block_.insert(block_.end(), taken.begin(), taken.end());
    items = items.subspan(taken.size());
    if (block_.size() == items_per_block || written_ + block_.size() == size_) write_block();
  }
}

void ColumnWriter::write_block() {
  const std::uint64_t count = block_.size(), block = written_ / items_per_block;
  check(H5Tconvert(H5T_NATIVE_UINT64, type_, count, block_.data(), nullptr, H5P_DEFAULT),
        "H5Tconvert");
  const std::uint32_t sum = checksum(block_.data(), count * H5Tget_size(type_));
  write(items_, {written_, written_ + count}, type_, block_.data());
  write(checksums_, {block, block + 1}, H5T_NATIVE_UINT32, &sum);
  written_ += count;
  block_.clear();
}

ColumnReader::ColumnReader(const hdf5::File& file, std::string path)
    : path_(std::move(path)),
      items_(open(file, path_)),
      type_(H5Dget_type(items_), "H5Dget_type"),
      size_(size_of(file, items_, path_)),
      checksums_(divide_up(size_, items_per_block)) {
  const Handle checksums = open(file, checksums_path(path_));
  require(size_of(file, checksums, checksums_path(path_)) == checksums_.size(),
          "does not have one checksum for each block");
  read(checksums, {0, checksums_.size()}, H5T_NATIVE_UINT32, checksums_.data());
}

std::uint64_t ColumnReader::fingerprint() const {
  return size_ << 32 | checksum(checksums_.data(), std::span(checksums_).size_bytes());
}

void ColumnReader::fail(const char* fault) const {
  throw Failure(fmt::format("{} {}", path_, fault));
}

void ColumnReader::read_block_of(std::uint64_t index) {
  require(index < size_, "is too short");
  const std::uint64_t block = index / items_per_block, first = block * items_per_block;
  held_ = {first, std::min(size_, first + items_per_block)};
  block_.resize(held_.size());
  read(items_, held_, type_, block_.data());
  require(checksum(block_.data(), held_.size() * H5Tget_size(type_)) == checksums_[block],
          "does not match its checksums");
  check(H5Tconvert(type_, H5T_NATIVE_UINT64, held_.size(), block_.data(), nullptr, H5P_DEFAULT),
        "H5Tconvert");
}

}  // namespace sluice::graph_file
