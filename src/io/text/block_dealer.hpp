#pragma once

#include <optional>
#include <vector>

#include "io/text/block_source.hpp"
#include "io/text/line_source.hpp"
#include "sluice/communicator.hpp"

namespace sluice::text {

/// Rank 0 reads a file from start to end, and deals the blocks. It works for any kind of file.
class BlockDealer : public BlockSource {
 public:
  /// Collective. Only rank 0 has a `source`.
  BlockDealer(Communicator ranks, std::optional<LineSource> source);

  bool next_round(std::vector<Block>& blocks) override;
  void read_ahead() override;

 private:
  Communicator ranks_;
  std::optional<LineSource> source_;
  std::size_t blocks_per_rank_;
  std::vector<Block> ahead_;  // on rank 0, for all the ranks
  bool has_read_ahead_ = false;
};

}  // namespace sluice::text
