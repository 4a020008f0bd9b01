// What the sums over spans and over views have in common. Like all of sluice/detail/, this may
// change in any release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sluice/detail/exact_sum.hpp"
#include "sluice/detail/ordered_sum.hpp"
#include "sluice/reduce.hpp"

namespace sluice::reduce {

/// A product that no compiler flag can fuse with the addition that follows it.
SLUICE_HOST_DEVICE inline double rounded_product(double x, double y) {
#ifdef __CUDA_ARCH__
  return __dmul_rn(x, y);
#else
  const volatile double product = x * y;
  return product;
#endif
}

struct Strided {
  SLUICE_HOST_DEVICE double operator[](std::size_t i) const { return data[i * stride]; }
  Strided part(std::size_t begin, std::size_t count) const {
    return {count == 0 ? data : data + begin * stride, count, stride};
  }

  const double* data = nullptr;
  std::size_t size = 0, stride = 1;
};

/// One rank's terms of one sum: the elements of `x` or, in a dot, their products with `y`'s.
struct Terms {
  SLUICE_HOST_DEVICE double operator[](std::size_t i) const {
    return is_dot ? rounded_product(x[i], y[i]) : x[i];
  }
  SLUICE_HOST_DEVICE std::size_t size() const { return x.size; }
  Terms part(std::size_t begin, std::size_t count) const {
    return {x.part(begin, count), is_dot ? y.part(begin, count) : y, is_dot};
  }

  Strided x{}, y{};
  bool is_dot = false;
};

/// Reads terms where they live. The results are on the host.
class Processor {
 public:
  virtual ~Processor() = default;

  virtual double plain_sum(const Terms& terms) const = 0;
  virtual ExactSum exact_sum(const Terms& terms) const = 0;
  /// One state for each chunk; the last chunk may be short.
  virtual void sum_chunks(const Terms& terms, const SumOptions& options,
                          std::span<State> states) const = 0;
  virtual void copy(const Terms& terms, std::span<double> values) const = 0;
};

/// For host memory. Its arithmetic is compiled into the library, out of reach of a user's flags.
class HostProcessor : public Processor {
 public:
  using Task = std::function<void(std::size_t)>;
  /// Runs tasks 0 up to `count` on threads, and waits for them.
  using Run = std::function<void(std::size_t count, const Task& task)>;

  /// Starts threads of its own when there is work for them.
  explicit HostProcessor(std::size_t threads);
  HostProcessor(std::size_t threads, Run run) : threads_(threads), run_(std::move(run)) {}

  double plain_sum(const Terms& terms) const override;
  ExactSum exact_sum(const Terms& terms) const override;
  void sum_chunks(const Terms& terms, const SumOptions& options,
                  std::span<State> states) const override;
  void copy(const Terms& terms, std::span<double> values) const override;

 private:
  std::size_t threads_for(const Terms& terms) const;
  /// Cuts `terms` at multiples of `step`, and runs `work(thread, first term, its terms)`.
  template <class Work>
  void share(const Terms& terms, std::uint64_t step, Work work) const;

  std::size_t threads_;
  Run run_;
};

/// Collective. Checks the arguments, and gives every rank the value of each of `sums`.
std::vector<double> all_reduce(const Communicator& ranks, const Processor& processor,
                               std::span<const Terms> sums, const Options& options);

}  // namespace sluice::reduce
