#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sluice::text {

/// The size of a block, which stays in cache while it is parsed. Tests lower it.
inline std::size_t block_bytes = std::size_t{1} << 17;

/// With several, little of a round is spent waiting for its last block.
inline constexpr std::size_t blocks_per_thread = 8;

/// Whole lines, each of which ends in LF.
struct Block {
  std::string text;
  std::uint64_t first_line = 0;
};

/// Gives each rank a few blocks of a file in each round. Within a round, lines ascend with the
/// rank, and then with the block.
class BlockSource {
 public:
  virtual ~BlockSource() = default;

  /// Collective. Replaces `blocks` with this rank's next ones, any of which may be empty. False
  /// when the file has ended. A fault in the file is thrown only after the round that has the last
  /// line before it.
  virtual bool next_round(std::vector<Block>& blocks) = 0;

  /// Does what it can of the next round with no other rank. It may run in a task, beside the
  /// parsing.
  virtual void read_ahead() {}
};

}  // namespace sluice::text
