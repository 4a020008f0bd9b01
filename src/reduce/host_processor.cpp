#include <algorithm>
#include <numeric>
#include <thread>
#include <vector>

#include "parallel/blocks.hpp"
#include "reduce/float_environment.hpp"
#include "reduce/host_kernels.hpp"
#include "sluice/detail/processor.hpp"
#include "support/checked.hpp"

namespace sluice::reduce {
namespace {

constexpr std::size_t least_terms_per_thread = 1 << 15;

void run_on_new_threads(std::size_t count, const HostProcessor::Task& task) {
  std::vector<std::jthread> others;
  for (std::size_t i = 1; i < count; ++i) others.emplace_back(task, i);
  task(0);
}

}  // namespace

HostProcessor::HostProcessor(std::size_t threads) : HostProcessor(threads, run_on_new_threads) {}

std::size_t HostProcessor::threads_for(const Terms& terms) const {
  return std::clamp<std::size_t>(terms.size() / least_terms_per_thread, 1, threads_);
}

template <class Work>
void HostProcessor::share(const Terms& terms, std::uint64_t step, Work work) const {
  const std::uint64_t steps = divide_up(terms.size(), step);
  const std::size_t count = std::min(threads_for(terms), steps);
  if (count <= 1) return work(0, 0, terms);
  const Blocks shares = Blocks::even(steps, static_cast<int>(count));
  run_(count, [&](std::size_t thread) {
    const DefaultFloatEnvironment environment;
    const Range own = shares.of(static_cast<int>(thread));
    const std::size_t first = own.begin * step;
    work(thread, first, terms.part(first, std::min(own.size() * step, terms.size() - first)));
  });
}

double HostProcessor::plain_sum(const Terms& terms) const {
  std::vector<double> sums(threads_for(terms));
  share(terms, 1, [&](std::size_t thread, std::size_t /*first*/, const Terms& own) {
    sums[thread] = add_plainly(own);
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

ExactSum HostProcessor::exact_sum(const Terms& terms) const {
  std::vector<ExactSum> sums(threads_for(terms));
  share(terms, 1, [&](std::size_t thread, std::size_t /*first*/, const Terms& own) {
    sums[thread] = add_exactly(own);
  });
  ExactSum total{};
  for (const ExactSum& sum : sums) {
    for (int i = 0; i < ExactSum::limb_count; ++i) total.limbs[i] += sum.limbs[i];
    total.not_finite += sum.not_finite;
  }
  return total;
}

void HostProcessor::sum_chunks(const Terms& terms, const SumOptions& options,
                               std::span<State> states) const {
  const std::uint64_t chunk = options.chunk;
  share(terms, chunk, [&](std::size_t /*thread*/, std::size_t first, const Terms& own) {
    add_chunks(own, options, states.subspan(first / chunk, divide_up(own.size(), chunk)));
  });
}

void HostProcessor::copy(const Terms& terms, std::span<double> values) const {
  for (std::size_t i = 0; i < terms.size(); ++i) values[i] = terms[i];
}

}  // namespace sluice::reduce
