// What sluice::reduce costs beside a plain vectorised loop on the same threads.
//   reduce [ELEMENTS [THREADS [REPETITIONS]]]
// The contenders take turns, and each one's least time counts.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "sluice/reduce.hpp"
#include "sluice/spelling.hpp"
#include "support/widest_vectors.hpp"

namespace {

using sluice::Sum;
using sluice::reduce::Span;

/// With 32 running sums, so that only memory limits it.
template <bool is_dot>
SLUICE_WIDEST_VECTORS double plain_loop(const double* x, const double* y, std::size_t count) {
  std::array<double, 32> sums{};
  const std::size_t whole = count - count % sums.size();
  for (std::size_t i = 0; i < whole; i += sums.size()) {
    for (std::size_t j = 0; j < sums.size(); ++j)
      sums[j] += is_dot ? x[i + j] * y[i + j] : x[i + j];
  }
  for (std::size_t i = whole; i < count; ++i) sums[0] += is_dot ? x[i] * y[i] : x[i];
  return std::reduce(sums.begin(), sums.end());
}

double plain(bool is_dot, Span x, Span y, std::size_t threads) {
  std::vector<double> sums(threads);
  const auto task = [&](std::size_t thread) {
    const std::size_t begin = x.size() * thread / threads, end = x.size() * (thread + 1) / threads;
    sums[thread] = is_dot ? plain_loop<true>(x.data() + begin, y.data() + begin, end - begin)
                          : plain_loop<false>(x.data() + begin, y.data() + begin, end - begin);
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < threads; ++thread) others.emplace_back(task, thread);
    task(0);
  }
  return std::reduce(sums.begin(), sums.end());
}

/// Of either sign, and spread evenly over the orders of magnitude.
std::vector<double> random_vector(std::size_t count, int binades, std::mt19937_64& random) {
  std::vector<double> values(count);
  for (double& value : values) {
    const double fraction = std::uniform_real_distribution(1.0, 2.0)(random);
    value = std::ldexp(fraction, static_cast<int>(random() % binades) - binades / 2);
    if (binades > 1 && random() % 2 == 0) value = -value;
  }
  return values;
}

/// Prints a row of the table; false if a method's value is not near the plain loop's.
bool compare(bool is_dot, Span x, Span y, int threads, int repetitions) {
  std::vector<std::function<double()>> contenders{[&] { return plain(is_dot, x, y, threads); }};
  for (const Sum method : {Sum::fast, Sum::kahan, Sum::double_double, Sum::exact}) {
    const sluice::reduce::Options options{.method = method, .threads = threads};
    contenders.emplace_back([&, options] {
      return is_dot ? sluice::reduce::dot({}, x, y, options) : sluice::reduce::sum({}, x, options);
    });
  }
  std::vector<double> least(contenders.size(), INFINITY), values(contenders.size());
  for (int repetition = 0; repetition < repetitions; ++repetition) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      values[i] = contenders[i]();
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      least[i] = std::min(least[i], time.count());
    }
  }
  const auto bytes = static_cast<double>(x.size_bytes() * (is_dot ? 2 : 1));
  std::printf(" %s | %.2f | %.1f |", is_dot ? "dot" : "sum", least[0] * 1e3,
              bytes / least[0] / 1e9);
  for (std::size_t i = 1; i < least.size(); ++i) std::printf(" %.2f |", least[i] / least[0]);
  std::printf("\n");
  return std::all_of(values.begin(), values.end(), [&](double value) {
    return std::abs(value - values[0]) <= 1e-9 * std::abs(values[0]);
  });
}

}  // namespace

int main(int argc, char** argv) {
  const auto argument = [&](int i, int usual) { return i < argc ? std::stoi(argv[i]) : usual; };
  const int count = argument(1, 10'000'000), threads = argument(2, 1),
            repetitions = argument(3, 30);

  std::printf("| binades | of | plain, ms | GB/s |");
  for (const char* word : sluice::Spelling<Sum>::words) std::printf(" %s |", word);
  std::printf("\n|---|---|---|---|---|---|---|---|\n");
  std::mt19937_64 random(1);
  const std::vector<double> y = random_vector(count, 1, random);
  bool agree = true;
  for (const int binades : {1, 4, 100, 1900}) {
    const std::vector<double> x = random_vector(count, binades, random);
    for (const bool is_dot : {false, true}) {
      std::printf("| %d |", binades);
      agree &= compare(is_dot, x, y, threads, repetitions);
    }
  }
  return agree ? 0 : 1;
}
