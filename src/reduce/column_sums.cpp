#include "reduce/column_sums.hpp"

#include <algorithm>

#include "parallel/routing.hpp"
#include "reduce/packet_sum.hpp"

namespace sluice::reduce {

std::vector<double> column_sums(const Communicator& ranks, std::span<const double> own_rows,
                                std::size_t columns, const SumOptions& options) {
  if (columns == 0) return {};
  const Blocks blocks = Blocks::of_sizes(ranks, own_rows.size() / columns);
  const Range own = blocks.of(ranks.rank());

  // A chunk belongs to the rank that has its first row, which is sent the rest of it.
  const std::uint64_t into_chunk = own.begin % options.chunk;
  const std::uint64_t given =
      into_chunk == 0 ? 0 : std::min(own.size(), options.chunk - into_chunk);
  std::vector<std::span<const double>> outgoing(ranks.size());
  if (given > 0) outgoing[blocks.owner(own.begin - into_chunk)] = own_rows.first(given * columns);
  const std::vector<double> taken = all_to_all(ranks, outgoing).items;

  std::vector<Partial> packet;
  std::uint64_t row = own.begin + given;
  with_method(options.method, [&](auto method) {
    for (const auto rows : {own_rows.subspan(given * columns), std::span(taken)}) {
      for (std::size_t at = 0; at < rows.size(); at += columns, ++row) {
        for (std::size_t column = 0; row % options.chunk == 0 && column < columns; ++column) {
          packet.push_back({row / options.chunk, column, {}});
        }
        const auto chunk = std::span(packet).last(columns);
        for (Partial& partial : chunk) add<method.value>(partial.state, rows[at + partial.column]);
      }
    }
  });
  PacketSum sum(ranks, options.method, columns);
  if (divide_up(blocks.total(), options.chunk) <= items_per_piece) {
    sum.add(packet);
  } else {  // too many for rank 0 to hold at once
    in_turns(ranks, packet.size() / columns, [&](Range chunks) {
      sum.add(std::span(packet).subspan(chunks.begin * columns, chunks.size() * columns));
    });
  }
  return sum.finish();
}

}  // namespace sluice::reduce
