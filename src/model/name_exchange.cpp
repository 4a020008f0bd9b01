#include "model/name_exchange.hpp"

#include <span>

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
  const Parcels<char> text = all_to_all(ranks, texts);

  NameParcels incoming{{}, lengths.starts};
  const char* next = text.items.data();
  for (const Index length : lengths.items) {
    incoming.names.push_back({next, length});
    next += length;
  }
  return incoming;
}

Names all_gather(const Communicator& ranks, const Names& names) {
  return all_to_all(ranks, names, std::vector(ranks.size(), Range{0, names.size()})).names;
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
