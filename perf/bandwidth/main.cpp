// The memory bandwidth that a sweep could have: all threads OR 64-byte rows of one array into the
// rows of another, first in order and then at random. Each row counts as 192 bytes: two rows read
// and one written. Prints bytes per second for each repetition, as JSON.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <numeric>
#include <random>
#include <vector>

#include <omp.h>
#include <sys/mman.h>

namespace {

using Row = std::array<std::uint64_t, 8>;
using Rows = std::unique_ptr<Row[], decltype(&std::free)>;

constexpr std::size_t huge_page = 2 << 20;
constexpr int repetitions = 5;

/// Row i holds `word * i`. Each thread touches its own rows first, so they lie near it.
Rows make_rows(std::size_t count, std::uint64_t word) {
  Rows rows(static_cast<Row*>(std::aligned_alloc(huge_page, count * sizeof(Row))), &std::free);
  if (!rows) throw std::bad_alloc();
  madvise(rows.get(), count * sizeof(Row), MADV_HUGEPAGE);
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < count; ++i) rows[i].fill(word * i);
  return rows;
}

/// `row_at` is a permutation, so no two threads write one row.
template <class RowAt>
double bytes_per_second(const Rows& from, const Rows& to, std::size_t count, RowAt row_at) {
  const auto start = std::chrono::steady_clock::now();
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = row_at(i);
    const Row source = from[row];
    Row& target = to[row];
    for (std::size_t word = 0; word < source.size(); ++word) target[word] |= source[word];
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return static_cast<double>(3 * sizeof(Row) * count) / time.count();
}

/// False if the rows did not arrive, in which case the times mean nothing.
template <class RowAt>
bool print_rates(const char* name, std::size_t count, RowAt row_at) {
  const Rows from = make_rows(count, 1), to = make_rows(count, 0);
  bytes_per_second(from, to, count, row_at);  // warm-up
  std::printf(", \"%s\": [", name);
  for (int i = 0; i < repetitions; ++i) {
    std::printf("%s%.0f", i == 0 ? "" : ", ", bytes_per_second(from, to, count, row_at));
  }
  std::printf("]");
  return std::equal(from.get(), from.get() + count, to.get());
}

}  // namespace

int main(int argc, char** argv) try {
  const long mebibytes = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (mebibytes < 4 || mebibytes > 1 << 18) {
    std::fprintf(stderr, "%s: expected the MiB to use, 4 to 262144, far past the cache\n", argv[0]);
    return 2;
  }
  const std::size_t count = (mebibytes << 20) / 2 / huge_page * huge_page / sizeof(Row);
  std::vector<std::uint32_t> shuffled(count);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937_64(1));

  std::printf("{\"threads\": %d", omp_get_max_threads());
  const bool arrived = print_rates("streaming", count, [](std::size_t i) { return i; }) &&
                       print_rates("random", count, [&](std::size_t i) { return shuffled[i]; });
  std::printf("}\n");
  if (!arrived) std::fprintf(stderr, "%s: the rows were not copied\n", argv[0]);
  return arrived ? 0 : 1;
} catch (const std::bad_alloc&) {
  std::fprintf(stderr, "%s: out of memory; ask for fewer MiB\n", argv[0]);
  return 3;
}
