#include "parallel/shared_region.hpp"

#include <cstdint>
#include <string>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "parallel/collectives.hpp"
#include "parallel/host_memory.hpp"
#include "support/checked.hpp"

namespace sluice {
namespace {

/// MADV_COLLAPSE of Linux 6.1, which glibc's headers gained later. Older kernels refuse it.
constexpr int collapse_advice = 25;

/// Free gaps between arrays take addresses but no memory.
constexpr std::uint64_t addresses_per_byte = 4;

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  ~Descriptor() { close(number); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number;
};

/// How the other ranks find rank 0's file.
struct Address {
  std::uint64_t process, descriptor, device, inode, size;
};

/// A file with no name, which ends with the last rank however that ends; or -1.
int create_file(std::uint64_t size) {
  rlimit largest{};
  if (getrlimit(RLIMIT_FSIZE, &largest) != 0 || largest.rlim_cur < size) return -1;
  const int file = memfd_create("sluice", MFD_CLOEXEC);
  if (ftruncate(file, static_cast<off_t>(size)) == 0) return file;
  close(file);
  return -1;
}

/// In another container, the same process number may stand for a stranger.
int open_file(const Address& address) {
  const std::string path = fmt::format("/proc/{}/fd/{}", address.process, address.descriptor);
  struct stat found {};
  if (stat(path.c_str(), &found) != 0 || found.st_dev != address.device ||
      found.st_ino != address.inode) {
    return -1;
  }
  return open(path.c_str(), O_RDWR | O_CLOEXEC);
}

}  // namespace

std::unique_ptr<SharedRegion> SharedRegion::open(const Communicator& ranks) {
  const std::uint64_t size = divide_up(addresses_per_byte * host_memory(), page_bytes) * page_bytes;
  const Descriptor created(ranks.is_root() ? create_file(size) : -1);
  struct stat own {};
  fstat(created.number, &own);
  Address address{std::uint64_t(getpid()), std::uint64_t(created.number), own.st_dev, own.st_ino,
                  size};
  address = broadcast<Address>(ranks, {&address, 1}).front();

  const Descriptor opened(open_file(address));
  std::unique_ptr<SharedRegion> region(new SharedRegion(opened.number, address.size));
  if (max_over(ranks, region->data_ == nullptr ? 1 : 0) != 0) return nullptr;
  return region;
}

// A huge page must lie at an address that is a multiple of its size.
SharedRegion::SharedRegion(int file, std::size_t size)
    : size_(size),
      reserved_(mmap(nullptr, size + page_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (reserved_ == MAP_FAILED) return;
  std::byte* const start = static_cast<std::byte*>(reserved_) +
                           -reinterpret_cast<std::uintptr_t>(reserved_) % page_bytes;
  if (mmap(start, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == start) {
    madvise(start, size, MADV_DONTDUMP);  // a core dump would fill in every page
    data_ = start;
  }
}

SharedRegion::~SharedRegion() {
  if (reserved_ != MAP_FAILED) munmap(reserved_, size_ + page_bytes);
}

void SharedRegion::commit(std::size_t page) const {
  std::byte* const start = data_ + page * page_bytes;
  madvise(start, 1, MADV_POPULATE_READ);  // only a range that has some memory can be collapsed
  madvise(start, page_bytes, collapse_advice);
}

void SharedRegion::discard(std::size_t page) const {
  madvise(data_ + page * page_bytes, page_bytes, MADV_REMOVE);
}

}  // namespace sluice
