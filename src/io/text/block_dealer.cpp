#include "io/text/block_dealer.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"
#include "threads/threads.hpp"

namespace sluice::text {
namespace {

/// Rank 0 holds a whole round. It has more blocks than this only if there are more ranks.
constexpr std::size_t most_blocks = 512;

std::size_t count_blocks_per_rank(const Communicator& ranks) {
  const std::size_t threads = max_over(ranks, host_threads());
  if (threads == 1) return 1;
  return std::clamp<std::size_t>(most_blocks / ranks.size(), 1, threads * blocks_per_thread);
}

}  // namespace

BlockDealer::BlockDealer(Communicator ranks, std::optional<LineSource> source)
    : ranks_(std::move(ranks)),
      source_(std::move(source)),
      blocks_per_rank_(count_blocks_per_rank(ranks_)),
      ahead_(source_ ? blocks_per_rank_ * ranks_.size() : 0) {}

void BlockDealer::read_ahead() {
  if (std::exchange(has_read_ahead_, true)) return;
  for (Block& block : ahead_) block.text.clear();
  try {
    for (Block& block : ahead_) {
      block.first_line = source_->line();
      block.text = source_->peek(block_bytes);
      source_->consume(block.text);
    }
  } catch (const Error&) {
    return;  // the lines before it may hold an earlier fault, and the source will throw it again
  }
}

bool BlockDealer::next_round(std::vector<Block>& blocks) {
  read_ahead();
  has_read_ahead_ = false;
  if (source_ && ahead_.front().text.empty())
    source_->peek(1);  // throws, unless the file has ended

  blocks.resize(blocks_per_rank_);
  for (std::size_t place = 0; place < blocks_per_rank_; ++place) {
    std::vector<std::uint64_t> first_lines(ranks_.size());
    std::vector<std::span<const char>> texts(ranks_.size());
    for (int rank = 1; source_ && rank < ranks_.size(); ++rank) {
      const Block& block = ahead_[rank * blocks_per_rank_ + place];
      first_lines[rank] = block.first_line;
      texts[rank] = block.text;
    }
    Block& own = blocks[place];
    own.first_line = swap_counts(ranks_, std::move(first_lines)).front();
    all_to_all_into(ranks_, texts, [&](std::uint64_t bytes) {
      own.text.resize(bytes);
      return own.text.data();
    });
    if (source_) std::swap(own, ahead_[place]);  // rank 0's own blocks need no copy
  }
  return max_over(ranks_, blocks.front().text.size()) > 0;
}

}  // namespace sluice::text
