// In vertex order, the names of one length lie together like the rows of a matrix, so a search
// reads nothing but their text. Several searches advance in step, so that their cache misses
// overlap.
#include "model/name_search.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "model/name_key.hpp"
#include "sluice/graph.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace {

constexpr std::size_t searches_in_step = 16;

template <class IsBefore>
std::size_t count_while(const Names& sorted, IsBefore is_before) {
  std::size_t low = 0;
  for (std::size_t high = sorted.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (is_before(sorted[middle])) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// Neighbouring names of one length.
struct Rows {
  std::string_view operator[](std::size_t row) const { return {text + row * length, length}; }

  const char* text = nullptr;
  std::size_t length = 0, first_place = 0, count = 0;
};

std::vector<Rows> rows_by_length(const Names& sorted) {
  std::vector<Rows> all;
  for (std::size_t begin = 0; begin < sorted.size(); begin += all.back().count) {
    const std::string_view first = sorted[begin];
    const std::size_t end =
        count_while(sorted, [&](std::string_view name) { return name.size() <= first.size(); });
    all.push_back({first.data(), first.size(), begin, end - begin});
  }
  return all;
}

/// A binary search, which ends with one row left, or with none if no name is as long.
struct Search {
  Search() = default;
  Search(const std::vector<Rows>& by_length, std::string_view wanted) : name(wanted) {
    const auto found =
        std::partition_point(by_length.begin(), by_length.end(),
                             [&](const Rows& it) { return it.length < name.size(); });
    if (found != by_length.end() && found->length == name.size()) rows = *found;
    if (name.size() <= key_bytes) key = key_of(name);
  }

  void halve() {
    const std::size_t half = rows.count / 2;
    const bool is_later = name.size() <= key_bytes ? key_of(rows[half]) <= key : rows[half] <= name;
    const std::size_t skipped = half * static_cast<std::size_t>(is_later);  // never a branch
    rows = {rows[skipped].data(), rows.length, rows.first_place + skipped, rows.count - half};
    __builtin_prefetch(rows[rows.count / 2].data());
  }
  bool has_found() const { return rows.count == 1 && rows[0] == name; }

  std::string_view name;
  std::uint64_t key = 0;
  Rows rows;
};

void finish_in_step(std::span<Search> searches) {
  for (bool is_open = true; std::exchange(is_open, false);) {
    for (Search& search : searches) {
      if (search.rows.count <= 1) continue;
      search.halve();
      is_open = true;
    }
  }
}

}  // namespace

std::size_t count_before(const Names& sorted, std::string_view name) {
  return count_while(sorted, [&](std::string_view other) { return in_vertex_order(other, name); });
}

std::vector<std::uint64_t> find_names(const Names& sorted, std::uint64_t first_id,
                                      const Names& wanted) {
  if (wanted.empty()) return {};
  const std::vector<Rows> by_length = rows_by_length(sorted);
  std::vector<std::uint64_t> ids(wanted.size());
  for_each_stretch(wanted.size(), [&](Range stretch) {
    std::array<Search, searches_in_step> room;
    std::size_t guess = 0;  // lists are often in vertex order
    for (std::uint64_t i = stretch.begin; i < stretch.end;) {
      if (guess < sorted.size() && sorted[guess] == wanted[i]) {
        ids[i++] = first_id + guess++;
        continue;
      }
      const std::span<Search> searches(room.data(), std::min(room.size(), stretch.end - i));
      for (std::size_t k = 0; k < searches.size(); ++k) searches[k] = {by_length, wanted[i + k]};
      finish_in_step(searches);
      for (const Search& search : searches) {
        ids[i++] = search.has_found() ? first_id + search.rows.first_place : no_vertex;
      }
      guess = searches.back().rows.first_place + 1;
    }
  });
  return ids;
}

}  // namespace sluice
