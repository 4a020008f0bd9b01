#include "sluice/detail/processor.hpp"
#include "sluice/reduce.hpp"

namespace sluice::reduce {
namespace {

std::vector<double> all_reduce_spans(const Communicator& ranks, const std::vector<Terms>& sums,
                                     const Options& options) {
  return all_reduce(ranks, HostProcessor(options.threads), sums, options);
}

}  // namespace

double sum(const Communicator& ranks, Span x, const Options& options) {
  return all_reduce_spans(ranks, {Terms{{x.data(), x.size()}}}, options)[0];
}

double dot(const Communicator& ranks, Span x, Span y, const Options& options) {
  return dots(ranks, {{x, y}}, options)[0];
}

std::array<double, 2> dot2(const Communicator& ranks, Span x1, Span y1, Span x2, Span y2,
                           const Options& options) {
  const std::vector<double> both = dots(ranks, {{x1, y1}, {x2, y2}}, options);
  return {both[0], both[1]};
}

std::vector<double> dots(const Communicator& ranks, const std::vector<std::pair<Span, Span>>& pairs,
                         const Options& options) {
  std::vector<Terms> sums;
  sums.reserve(pairs.size());
  for (const auto& [x, y] : pairs) {
    sums.push_back({{x.data(), x.size()}, {y.data(), y.size()}, true});
  }
  return all_reduce_spans(ranks, sums, options);
}

}  // namespace sluice::reduce
