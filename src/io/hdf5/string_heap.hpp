// Reads variable-length strings from a file that may be damaged.
//
// HDF5 keeps them in "global heap collections", which have no checksum and which it trusts: one
// wrong byte there can make it crash or loop for ever. So HDF5 gives us only each string's
// reference, and we follow it with every bound checked. The encoding is in the HDF5 File Format
// Specification, under Global Heap.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/hdf5/handle.hpp"

namespace sluice::hdf5 {

/// A string as a dataset or an attribute stores it.
struct [[gnu::packed]] StringReference {
  std::uint32_t length;
  std::uint64_t collection;  ///< an address in the file
  std::uint32_t object;
};

/// The memory type that reads strings as StringReferences.
Handle string_reference_type();

class StringHeap {
 public:
  explicit StringHeap(const std::filesystem::path& file);

  /// Valid until the next call.
  std::string_view find(StringReference reference);

 private:
  struct Collection {
    std::string bytes;
    std::vector<std::string_view> objects;
  };
  const Collection& collection_at(std::uint64_t address);
  std::string read(std::uint64_t address, std::uint64_t size);

  std::ifstream file_;
  std::uint64_t file_size_;
  std::unordered_map<std::uint64_t, Collection> recent_;
};

}  // namespace sluice::hdf5
