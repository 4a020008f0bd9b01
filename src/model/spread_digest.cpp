#include "model/spread_digest.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "parallel/blocks.hpp"

namespace sluice {
namespace {

/// It stays in the cache of the rank that hashes it.
constexpr std::uint64_t piece_bytes = 1 << 20;

struct Piece {
  int rank;
  std::size_t section;
  Range bytes;
};

/// Collective. The pieces of all the ranks' sections, in the order of the digest.
std::vector<Piece> list_pieces(const Communicator& ranks,
                               const std::vector<std::span<const std::byte>>& sections) {
  std::vector<std::uint64_t> own(sections.size());
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = sections[i].size();
  const Parcels<std::uint64_t> sizes = all_gather<std::uint64_t>(ranks, own);
  std::vector<Piece> pieces;
  for (std::size_t section = 0; section < own.size(); ++section) {
    for (int rank = 0; rank < ranks.size(); ++rank) {
      const Range all{0, sizes.of(rank)[section]};
      for (std::uint64_t first = 0; first < all.end; first += piece_bytes) {
        pieces.push_back({rank, section, all.overlap({first, first + piece_bytes})});
      }
    }
  }
  return pieces;
}

}  // namespace

void SpreadDigest::copy(std::span<const std::byte> bytes) {
  if (ranks_.size() == 1) return alone_.add_bytes(bytes);
  const std::size_t before = open_copy_.size();
  open_copy_.resize(before + bytes.size());
  std::ranges::copy(bytes, open_copy_.data() + before);
}

void SpreadDigest::end_section() {
  sections_.emplace_back(copies_.emplace_back(std::exchange(open_copy_, {})));
}

void SpreadDigest::hash_at_once(std::span<SpreadDigest> digests, std::vector<std::string>& values) {
  // The last ranks hash, since the first has most else to do.
  const Communicator& ranks = digests.front().ranks_;
  const auto hasher_of = [&](std::size_t digest) { return ranks.size() - 1 - int(digest); };
  std::vector<std::vector<Piece>> pieces;
  std::size_t steps = 0;
  for (const SpreadDigest& digest : digests) {
    steps = std::max(steps, pieces.emplace_back(list_pieces(ranks, digest.sections_)).size());
  }

  Sha256 sha;
  Buffer<std::byte> arrived;
  for (std::size_t step = 0; step < steps; ++step) {
    std::vector<std::span<const std::byte>> outgoing(ranks.size());
    std::vector<std::span<std::byte>> incoming(ranks.size());
    arrived.clear();
    for (std::size_t digest = 0; digest < digests.size(); ++digest) {
      if (step >= pieces[digest].size()) continue;
      const auto [sender, section, bytes] = pieces[digest][step];
      if (sender == ranks.rank()) {
        outgoing[hasher_of(digest)] =
            digests[digest].sections_[section].subspan(bytes.begin, bytes.size());
      }
      if (hasher_of(digest) == ranks.rank()) {
        arrived.resize(bytes.size());
        incoming[sender] = arrived;
      }
    }
    swap_bytes(ranks, outgoing, incoming);
    sha.add_bytes(arrived);
  }

  const std::string own = ranks.rank() >= hasher_of(digests.size() - 1) ? sha.finish() : "";
  const Parcels<char> all = all_gather<char>(ranks, own);
  for (std::size_t digest = 0; digest < digests.size(); ++digest) {
    values.emplace_back(all.of(hasher_of(digest)).begin(), all.of(hasher_of(digest)).end());
  }
}

std::vector<std::string> SpreadDigest::finish(std::span<SpreadDigest> digests) {
  std::vector<std::string> values;
  while (values.size() < digests.size()) {
    const std::span<SpreadDigest> left = digests.subspan(values.size());
    const auto ranks = static_cast<std::size_t>(left.front().ranks_.size());
    ranks == 1 ? values.push_back(left.front().alone_.finish())
               : hash_at_once(left.first(std::min(ranks, left.size())), values);
  }
  return values;
}

}  // namespace sluice
