#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/text/line_source.hpp"
#include "sluice/communicator.hpp"

namespace sluice::text {

/// The size of a block, which stays in cache while it is parsed. Tests lower it.
inline std::size_t block_bytes = std::size_t{1} << 17;

/// Whole lines.
struct Block {
  std::string text;
  std::uint64_t first_line = 0;
};

/// Cuts what rank 0 reads into blocks, and deals a few to each rank in each round. Within a round,
/// lines ascend with the rank, and then with the block.
class BlockDealer {
 public:
  /// Collective. Only rank 0 has a `source`.
  BlockDealer(Communicator ranks, std::optional<LineSource> source);

  /// Collective. Replaces `blocks` with this rank's next ones, of which the last may be empty. A
  /// fault in the file is thrown only in a round that has no line before it.
  void deal(std::vector<Block>& blocks);

  /// Reads the next round, so that deal() need not. It may run in a task, beside the parsing.
  void read_ahead();

 private:
  Communicator ranks_;
  std::optional<LineSource> source_;
  std::size_t blocks_per_rank_;
  std::vector<Block> ahead_;  // on rank 0, for all the ranks
  bool has_read_ahead_ = false;
};

}  // namespace sluice::text
