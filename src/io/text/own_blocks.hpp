#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/text/block_source.hpp"
#include "io/text/plain_file.hpp"
#include "sluice/communicator.hpp"

namespace sluice::text {

/// The threads of each rank read their own blocks of a file, and the ranks exchange only the
/// numbers of their lines.
class OwnBlocks : public BlockSource {
 public:
  /// Collective. Null unless rank 0 says that `file` is neither compressed nor standard input, and
  /// every rank sees the same regular file there, of more than one block.
  static std::unique_ptr<OwnBlocks> open(const Communicator& ranks,
                                         const std::filesystem::path& file, bool is_plain);

  OwnBlocks(Communicator ranks, const std::filesystem::path& file, std::size_t blocks_per_rank);

  bool next_round(std::vector<Block>& blocks) override;

 private:
  Communicator ranks_;
  std::string file_name_;
  PlainFile file_;
  std::size_t blocks_per_rank_;
  std::uint64_t offset_ = 0, line_ = 1;  // where the next round starts
  bool is_cut_short_ = false;            // by a fault on any rank
  std::optional<Error> fault_;           // on that rank
};

}  // namespace sluice::text
