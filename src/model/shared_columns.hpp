#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

#include "sluice/result.hpp"

namespace sluice {

/// A sink's offer to let every rank write its own queries' rows into the file, after begin(). Those
/// columns are then not appended.
class SharedColumns {
 public:
  enum Column : std::size_t { reached, scores, names, count };

  struct Places {
    std::array<std::uint64_t, count>
        offsets;               ///< of each column's first row, which the rest follow
    std::uint64_t name_width;  ///< that names are padded to; if it is 0, they have to be appended
  };

  virtual std::filesystem::path path() const = 0;
  virtual Places places() const = 0;
  /// Says that the whole of a column is on the disk.
  virtual void set_written(Column column, const std::string& sha256) = 0;

 protected:
  ~SharedColumns() = default;
};

}  // namespace sluice
