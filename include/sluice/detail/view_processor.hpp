// Kernels for terms in a device's memory. They are compiled in the user's program, with its flags:
// rounded_product() keeps them from fusing, and ordered_sum.hpp refuses fast math.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <Kokkos_Core.hpp>

#include "sluice/detail/processor.hpp"

namespace sluice::reduce {
namespace kernel {

struct PlainSum {
  KOKKOS_FUNCTION void operator()(std::size_t i, double& sum) const { sum += terms[i]; }
  Terms terms;
};

struct Copy {
  KOKKOS_FUNCTION void operator()(std::size_t i) const { values[i] = terms[i]; }
  Terms terms;
  double* values;
};

template <Sum method>
struct SumChunk {
  KOKKOS_FUNCTION void operator()(std::size_t chunk) const {
    const std::size_t begin = chunk * length;
    const std::size_t end = terms.size() - begin < length ? terms.size() : begin + length;
    State state{0, 0};
    for (std::size_t i = begin; i < end; ++i) add<method>(state, terms[i]);
    states[chunk] = state;
  }
  Terms terms;
  std::size_t length;
  State* states;
};

/// Neighbouring tasks read neighbouring terms, and merge their sums as integers.
struct SumExactly {
  static constexpr std::size_t terms_per_task = 512;

  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    ExactSum own{};
    for (std::size_t i = task; i < terms.size(); i += tasks) own.add(terms[i]);
    own.carry();
    for (int i = 0; i < ExactSum::limb_count; ++i) merge(total->limbs[i], own.limbs[i]);
    merge(total->not_finite, own.not_finite);
  }

  /// On any other 64-bit type, Kokkos 3 adds by a compare-and-swap loop.
  KOKKOS_FUNCTION static void merge(std::int64_t& into, std::int64_t value) {
    using Native = unsigned long long;
    if (value != 0) Kokkos::atomic_add(reinterpret_cast<Native*>(&into), Native(value));
  }

  Terms terms;
  std::size_t tasks;
  ExactSum* total;
};

}  // namespace kernel

template <class Space>
auto indices(std::size_t count) {
  return Kokkos::RangePolicy<Space, Kokkos::IndexType<std::size_t>>(0, count);
}

template <class Space>
class DeviceProcessor : public Processor {
 public:
  double plain_sum(const Terms& terms) const override {
    double sum = 0;
    Kokkos::parallel_reduce("sluice::reduce::plain", indices<Space>(terms.size()),
                            kernel::PlainSum{terms}, sum);
    return sum;
  }

  ExactSum exact_sum(const Terms& terms) const override {
    const std::size_t tasks = terms.size() / kernel::SumExactly::terms_per_task + 1;
    ExactSum total{};
    compute(std::span(&total, 1), [&](ExactSum* result) {
      Kokkos::parallel_for("sluice::reduce::exact", indices<Space>(tasks),
                           kernel::SumExactly{terms, tasks, result});
    });
    return total;
  }

  void sum_chunks(const Terms& terms, const SumOptions& options,
                  std::span<State> states) const override {
    compute(states, [&](State* results) {
      with_method(options.method, [&](auto method) {
        Kokkos::parallel_for(
            "sluice::reduce::chunks", indices<Space>(states.size()),
            kernel::SumChunk<decltype(method)::value>{terms, options.chunk, results});
      });
    });
  }

  void copy(const Terms& terms, std::span<double> values) const override {
    compute(values, [&](double* results) {
      Kokkos::parallel_for("sluice::reduce::copy", indices<Space>(terms.size()),
                           kernel::Copy{terms, results});
    });
  }

 private:
  /// Has `launch` fill zeroed items on the device, and brings them to `items`.
  template <class Item, class Launch>
  static void compute(std::span<Item> items, Launch launch) {
    if (items.empty()) return;
    const Kokkos::View<Item*, Space> results("sluice::reduce::results", items.size());
    launch(results.data());
    Kokkos::deep_copy(Kokkos::View<Item*, Kokkos::HostSpace>(items.data(), items.size()), results);
  }
};

template <class View>
Strided strided(const View& view) {
  return {view.data(), view.extent(0), view.stride(0)};
}

template <class X, class Y>
Terms products(const X& x, const Y& y) {
  return {strided(x), strided(y), true};
}

/// Collective. `sums` read views of these types.
template <class First, class... Others>
std::vector<double> all_reduce_views(const Communicator& ranks, const std::vector<Terms>& sums,
                                     const Options& options) {
  using Space = typename First::execution_space;
  static_assert(
      (Kokkos::SpaceAccessibility<Space, typename Others::memory_space>::accessible && ...),
      "The first view's execution space must be able to read the other views.");
  Kokkos::fence();
  if constexpr (std::is_same_v<typename Space::memory_space, Kokkos::HostSpace>) {
    const auto run = [](std::size_t count, const HostProcessor::Task& task) {
      Kokkos::parallel_for("sluice::reduce::host", indices<Space>(count), task);
      Space().fence();
    };
    return all_reduce(ranks, HostProcessor(Space().concurrency(), run), sums, options);
  } else {
    return all_reduce(ranks, DeviceProcessor<Space>(), sums, options);
  }
}

}  // namespace sluice::reduce
