#include "io/text/own_blocks.hpp"

#include <algorithm>
#include <utility>

#include "io/text/line_endings.hpp"
#include "io/text/line_source.hpp"
#include "parallel/collectives.hpp"
#include "threads/threads.hpp"

namespace sluice::text {

std::unique_ptr<OwnBlocks> OwnBlocks::open(const Communicator& ranks,
                                           const std::filesystem::path& file, bool is_plain) {
  const auto [is_plain_on_root, threads] = throw_if_any_failed(
      ranks, {ranks.is_root() && is_plain ? 1U : 0U, static_cast<std::uint64_t>(host_threads())});
  if (is_plain_on_root == 0) return nullptr;

  // A lone thread waits for nobody, and one block at a time stays in its cache.
  const std::size_t blocks = ranks.size() == 1 && threads == 1 ? 1 : threads * blocks_per_thread;
  auto source = std::make_unique<OwnBlocks>(ranks, file, blocks);
  PlainFile::Identity largest = source->file_.identity();
  max_over(ranks, largest);
  // Files that the system makes up as they are read, as in /proc, claim a small size or none.
  const bool is_fit = largest == source->file_.identity() && source->file_.size() > block_bytes;
  return max_over(ranks, is_fit ? 0 : 1) == 0 ? std::move(source) : nullptr;
}

OwnBlocks::OwnBlocks(Communicator ranks, const std::filesystem::path& file,
                     std::size_t blocks_per_rank)
    : ranks_(std::move(ranks)),
      file_name_(display_name(file)),
      file_(file),
      blocks_per_rank_(blocks_per_rank) {}

bool OwnBlocks::next_round(std::vector<Block>& blocks) {
  if (fault_) throw Error(*fault_);
  if (is_cut_short_) throw_if_any_failed(ranks_);
  if (offset_ == file_.size()) return false;

  // The last round, which may be the only one, is shared evenly too.
  const std::uint64_t full = std::min(block_bytes, max_line_bytes) * blocks_per_rank_;
  const std::uint64_t bytes = std::min(full * ranks_.size(), file_.size() - offset_);
  const Range own = Blocks::even(bytes, ranks_.size()).of(ranks_.rank());
  const Blocks parts = Blocks::even(own.size(), static_cast<int>(blocks_per_rank_));
  blocks.resize(blocks_per_rank_);
  std::vector<PlainFile::Reading> readings(blocks.size());
  for_each_task(blocks.size(), [&](std::size_t i) {
    const std::uint64_t start = offset_ + own.begin;
    const Range part = parts.of(static_cast<int>(i));
    readings[i] = file_.read_lines({start + part.begin, start + part.end}, blocks[i].text);
  });

  std::uint64_t own_lines = 0;
  for (const PlainFile::Reading& reading : readings) own_lines += reading.lines;
  const Blocks lines = Blocks::of_sizes(ranks_, own_lines);
  const bool has_fault = std::any_of(readings.begin(), readings.end(),
                                     [](const auto& it) { return it.fault.has_value(); });
  const auto ranks_from_here = static_cast<std::uint64_t>(ranks_.size() - ranks_.rank());
  const auto [end, ranks_from_fault] =
      throw_if_any_failed(ranks_, {readings.back().end, has_fault ? ranks_from_here : 0});

  std::uint64_t line = line_ + lines.of(ranks_.rank()).begin;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    blocks[i].first_line = line;
    line += readings[i].lines;
    if (fault_ || ranks_from_here < ranks_from_fault) {
      blocks[i].text.clear();  // it comes after the first fault
    } else if (const std::optional<Error>& fault = readings[i].fault) {
      fault_ = located(file_name_, line, *fault);
    }
  }
  is_cut_short_ = ranks_from_fault != 0;
  offset_ = end;
  line_ += lines.total();
  return true;
}

}  // namespace sluice::text
