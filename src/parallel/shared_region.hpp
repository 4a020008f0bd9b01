// Memory that the ranks of one machine all map.
//
// MPI_Win_allocate_shared would do, but for three things. Freeing a window is collective, so no
// destructor could do it while an error unwinds. Its size is bounded by /dev/shm, which containers
// keep small. And its pages can be neither handed back nor made huge.
#pragma once

#include <cstddef>
#include <memory>

#include "sluice/communicator.hpp"

namespace sluice {

class SharedRegion {
 public:
  static constexpr std::size_t page_bytes = std::size_t{2} << 20;

  /// Collective over ranks of one machine. Null on all of them if any cannot map it, as when each
  /// runs in a container of its own. It takes no memory until it is used.
  static std::unique_ptr<SharedRegion> open(const Communicator& ranks);

  ~SharedRegion();
  SharedRegion(const SharedRegion&) = delete;
  SharedRegion& operator=(const SharedRegion&) = delete;

  /// It differs from rank to rank, so the region can hold indices but no pointers.
  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Asks for a huge page, which each rank then maps with one fault in place of 512.
  void commit(std::size_t page) const;
  /// Hands a page back to the system, for all the ranks.
  void discard(std::size_t page) const;

 private:
  SharedRegion(int file, std::size_t size);

  std::size_t size_;
  void* reserved_;
  std::byte* data_ = nullptr;
};

}  // namespace sluice
