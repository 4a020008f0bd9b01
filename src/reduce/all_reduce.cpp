// From each rank's terms to sums on every rank, a packet of sums at a time.
#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>

#include "parallel/routing.hpp"
#include "reduce/float_environment.hpp"
#include "reduce/host_kernels.hpp"
#include "reduce/packet_sum.hpp"
#include "reduce/rounding.hpp"
#include "sluice/detail/processor.hpp"

namespace sluice::reduce {
namespace {

void check_arguments(const Communicator& ranks, std::span<const Terms> sums,
                     const Options& options) {
  if (options.chunk == 0 || options.packet_width == 0 || options.threads < 1) {
    throw Error(Fault::bad_input,
                fmt::format("cannot sum with chunk {}, packet width {} and {} threads",
                            options.chunk, options.packet_width, options.threads),
                "Give 1 or more for each.");
  }
  for (const Terms& terms : sums) {
    for (const std::size_t size : {terms.x.size, terms.is_dot ? terms.y.size : terms.x.size}) {
      if (size == sums[0].size()) continue;
      throw Error(Fault::bad_input,
                  fmt::format("rank {} has vectors of {} and of {} elements in one reduction",
                              ranks.rank(), sums[0].size(), size),
                  "Split all the vectors of a call among the ranks in the same way.");
    }
  }
  // If the ranks differ, then some rank differs from their mean.
  const std::array<std::uint64_t, 5> own{sums.size(), static_cast<std::uint64_t>(options.method),
                                         options.chunk >> 32, options.chunk % (1UL << 32),
                                         std::min(options.packet_width, sums.size())};
  std::array all = own;
  sum_over(ranks, all);
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (all[i] == own[i] * ranks.size()) continue;
    throw Error(Fault::bad_input, "the ranks disagree on the options or the number of sums",
                "Give every rank the same method, chunk, packet width and number of vectors.");
  }
}

std::vector<double> plain_sums(const Communicator& ranks, const Processor& processor,
                               std::span<const Terms> sums) {
  std::vector<double> values;
  for (const Terms& terms : sums) values.push_back(processor.plain_sum(terms));
  sum_over(ranks, values);
  for (double& value : values) value = finish(Sum::fast, {value, 0});
  return values;
}

/// Limbs add as unsigned words, since those wrap as two's complement does.
std::vector<double> exact_sums(const Communicator& ranks, const Processor& processor,
                               std::span<const Terms> sums) {
  constexpr std::size_t width = ExactSum::limb_count + 1;
  std::vector<std::uint64_t> words;
  for (const Terms& terms : sums) {
    ExactSum own = processor.exact_sum(terms);
    own.carry();
    words.insert(words.end(), std::begin(own.limbs), std::end(own.limbs));
    words.push_back(own.not_finite);
  }
  sum_over(ranks, words);

  std::vector<double> values;
  for (std::size_t at = 0; at < words.size(); at += width) {
    std::array<std::int64_t, ExactSum::limb_count> limbs{};
    std::copy_n(&words[at], limbs.size(), limbs.begin());
    values.push_back(words[at + limbs.size()] == 0 ? round_limbs(limbs, 0, ExactSum::digit_bits)
                                                   : std::numeric_limits<double>::quiet_NaN());
  }
  return values;
}

/// A chunk belongs to the rank that has its first term, which is sent the rest of it.
class OwnChunks {
 public:
  /// Collective.
  OwnChunks(const Communicator& ranks, const Processor& processor, std::span<const Terms> sums,
            const SumOptions& options)
      : blocks_(Blocks::of_sizes(ranks, sums[0].size())), columns_(sums.size()) {
    const Range own = blocks_.of(ranks.rank());
    const std::uint64_t into_chunk = own.begin % options.chunk;
    const std::uint64_t given =
        into_chunk == 0 ? 0 : std::min(own.size(), options.chunk - into_chunk);
    first_ = (own.begin + given) / options.chunk;
    count_ = divide_up(own.size() - given, options.chunk);
    states_.resize(checked_product(columns_, count_));

    std::vector<double> head(columns_ * given);
    for (std::size_t column = 0; column < columns_; ++column) {
      processor.copy(sums[column].part(0, given), std::span(head).subspan(column * given, given));
      processor.sum_chunks(sums[column].part(given, own.size() - given), options,
                           std::span(states_).subspan(column * count_, count_));
    }
    std::vector<std::span<const double>> outgoing(ranks.size());
    if (given > 0) outgoing[blocks_.owner(own.begin - into_chunk)] = head;
    const Parcels<double> tails = all_to_all(ranks, outgoing);
    for (const std::span<const double> tail : tails.spans()) complete_last(tail, options.method);
  }

  std::uint64_t count() const { return count_; }
  std::uint64_t terms_of_all_ranks() const { return blocks_.total(); }

  std::vector<Partial> packet(Range chunks) const {
    std::vector<Partial> partials;
    partials.reserve(chunks.size() * columns_);
    for (std::uint64_t chunk = chunks.begin; chunk < chunks.end; ++chunk) {
      for (std::size_t column = 0; column < columns_; ++column) {
        partials.push_back({first_ + chunk, column, states_[column * count_ + chunk]});
      }
    }
    return partials;
  }

 private:
  void complete_last(std::span<const double> tail, Sum method) {
    const std::size_t length = tail.size() / columns_;
    for (std::size_t column = 0; length > 0 && column < columns_; ++column) {
      add_in_order({{&tail[column * length], length}}, method, states_[(column + 1) * count_ - 1]);
    }
  }

  Blocks blocks_;
  std::size_t columns_;
  std::uint64_t first_, count_;
  std::vector<State> states_;  // [column][chunk]
};

std::vector<double> ordered_sums(const Communicator& ranks, const Processor& processor,
                                 std::span<const Terms> sums, const SumOptions& options) {
  const OwnChunks chunks(ranks, processor, sums, options);
  PacketSum sum(ranks, options.method, sums.size());
  const auto send = [&](Range piece) { sum.add(chunks.packet(piece)); };
  if (divide_up(chunks.terms_of_all_ranks(), options.chunk) <= items_per_piece) {
    send({0, chunks.count()});
  } else {  // too many for rank 0 to hold at once
    in_turns(ranks, chunks.count(), send);
  }
  return sum.finish();
}

}  // namespace

std::vector<double> all_reduce(const Communicator& ranks, const Processor& processor,
                               std::span<const Terms> sums, const Options& options) {
  return together(ranks, [&] {
    const DefaultFloatEnvironment environment;
    check_arguments(ranks, sums, options);
    std::vector<double> values;
    for (std::span<const Terms> left = sums; !left.empty();) {
      const std::span<const Terms> packet = left.first(std::min(left.size(), options.packet_width));
      left = left.subspan(packet.size());
      const std::vector<double> more =
          options.method == Sum::fast ? plain_sums(ranks, processor, packet)
          : options.method == Sum::exact
              ? exact_sums(ranks, processor, packet)
              : ordered_sums(ranks, processor, packet, {options.method, options.chunk});
      values.insert(values.end(), more.begin(), more.end());
    }
    return values;
  });
}

}  // namespace sluice::reduce
