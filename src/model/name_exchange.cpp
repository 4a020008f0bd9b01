#include "model/name_exchange.hpp"

#include <numeric>
#include <span>
#include <utility>

#include "parallel/routing.hpp"

namespace sluice {

std::vector<Range> NameParcels::ranges() const {
  std::vector<Range> all;
  for (std::size_t rank = 0; rank + 1 < starts.size(); ++rank) {
    all.push_back({starts[rank], starts[rank + 1]});
  }
  return all;
}

NameParcels all_to_all(const Communicator& ranks, const Names& names,
                       const std::vector<Range>& outgoing) {
  Parcels<Index> lengths{{}, {0}};
  std::vector<std::span<const char>> texts;
  for (const Range range : outgoing) {
    std::size_t bytes = 0;
    for (std::uint64_t i = range.begin; i < range.end; ++i) {
      bytes += lengths.items.emplace_back(checked_index(names[i].size(), "bytes in a name"));
    }
    lengths.starts.push_back(lengths.items.size());
    texts.emplace_back(bytes == 0 ? nullptr : names[range.begin].data(), bytes);
  }
  lengths = all_to_all(ranks, lengths.spans());
  Buffer<char> text;
  all_to_all_into(ranks, texts, [&](std::uint64_t bytes) {
    text.resize(bytes);
    return text.data();
  });
  Buffer<std::uint64_t> ends(lengths.items.size());
  std::inclusive_scan(lengths.items.begin(), lengths.items.end(), ends.begin(), std::plus(),
                      std::uint64_t{0});
  return {Names::packed(std::move(text), std::move(ends)), lengths.starts};
}

Names all_gather(const Communicator& ranks, const Names& names) {
  return all_to_all(ranks, names, std::vector(ranks.size(), Range{0, names.size()})).names;
}

Names gather(const Communicator& ranks, const Names& names) {
  if (ranks.size() == 1) return names;
  std::vector<Range> outgoing(ranks.size());
  outgoing[0] = {0, names.size()};
  return all_to_all(ranks, names, outgoing).names;
}

void stream_to_root(const Communicator& ranks, const Names& names,
                    const std::function<void(const Names&)>& consume) {
  if (ranks.size() == 1) return consume(names);
  std::vector<Range> outgoing(ranks.size());
  in_turns(ranks, names.size(), [&](Range piece) {
    outgoing[0] = piece;
    const NameParcels incoming = all_to_all(ranks, names, outgoing);
    if (ranks.is_root()) consume(incoming.names);
  });
}

}  // namespace sluice
