#include "parallel/shared_heap.hpp"

#include <algorithm>
#include <iterator>
#include <new>

#include "support/checked.hpp"

namespace sluice {
namespace {

/// Two cache lines, which processors fetch together.
constexpr std::size_t alignment = 128;

}  // namespace

SharedHeap::SharedHeap(std::size_t bytes, std::size_t page_bytes)
    : page_bytes_(page_bytes), gaps_{{0, bytes}} {}

Range SharedHeap::take(std::size_t bytes) {
  const std::size_t lines = std::max<std::size_t>(1, divide_up(bytes, alignment));
  const auto gap = std::find_if(gaps_.begin(), gaps_.end(), [&](const auto& candidate) {
    return (candidate.second - candidate.first) / alignment >= lines;
  });
  if (gap == gaps_.end()) throw std::bad_alloc();
  const Range block{gap->first, gap->first + lines * alignment};
  if (block.end < gap->second) gaps_.emplace(block.end, gap->second);
  gaps_.erase(gap);
  return block;
}

void SharedHeap::free(Range block) {
  auto after = gaps_.lower_bound(block.end);
  if (after != gaps_.end() && after->first == block.end) {
    block.end = after->second;
    after = gaps_.erase(after);
  }
  if (after != gaps_.begin() && std::prev(after)->second == block.begin) {
    std::prev(after)->second = block.end;
  } else {
    gaps_.emplace(block.begin, block.end);
  }
}

std::vector<std::size_t> SharedHeap::commit(Range block) {
  const std::size_t end = divide_up(block.end, page_bytes_);
  has_memory_.resize(std::max(has_memory_.size(), end));
  std::vector<std::size_t> pages;
  for (std::size_t page = block.begin / page_bytes_; page < end; ++page) {
    if (!has_memory_[page]) pages.push_back(page);
    has_memory_[page] = true;
  }
  return pages;
}

std::vector<std::size_t> SharedHeap::discard(std::size_t most) {
  std::vector<std::size_t> pages;
  // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile the views of libstdc++ 12
  for (auto gap = gaps_.rbegin(); gap != gaps_.rend(); ++gap) {
    const std::size_t first = divide_up(gap->first, page_bytes_);
    std::size_t page = std::min(gap->second / page_bytes_, has_memory_.size());
    while (page-- > first && pages.size() < most) {
      if (has_memory_[page]) pages.push_back(page);
      has_memory_[page] = false;
    }
  }
  return pages;
}

}  // namespace sluice
