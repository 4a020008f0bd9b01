#include "prepare/links.hpp"

#include <algorithm>
#include <iterator>

#include "parallel/collectives.hpp"

namespace sluice {

StandIns add_stand_ins(const Communicator& sharers, std::span<const RemoteRow> wanted,
                       Index& row_count) {
  const auto is_remote = [&](const RemoteRow& row) { return row.shard != sharers.rank(); };
  std::vector<RemoteRow> distinct;
  std::copy_if(wanted.begin(), wanted.end(), std::back_inserter(distinct), is_remote);
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const Index first = row_count;
  row_count = checked_index(std::uint64_t{first} + distinct.size(), "rows");

  StandIns stand_ins{std::vector<Index>(wanted.size()), {}};
  std::transform(wanted.begin(), wanted.end(), stand_ins.rows.begin(), [&](const RemoteRow& row) {
    if (!is_remote(row)) return row.row;
    const auto found = std::lower_bound(distinct.begin(), distinct.end(), row);
    return first + static_cast<Index>(found - distinct.begin());
  });
  stand_ins.links = make_csr<Link>(sharers.size(), [&](auto emit) {
    for (Index i = 0; i < distinct.size(); ++i)
      emit(distinct[i].shard, {first + i, distinct[i].row});
  });
  return stand_ins;
}

Links reverse_links(const Communicator& sharers, const Links& links) {
  std::vector<std::span<const Link>> outgoing(sharers.size());
  for (int shard = 0; shard < sharers.size(); ++shard) outgoing[shard] = links.row(shard);
  const Parcels<Link> incoming = all_to_all(sharers, outgoing);
  return make_csr<Link>(sharers.size(), [&](auto emit) {
    for (int shard = 0; shard < sharers.size(); ++shard) {
      for (const Link link : incoming.of(shard)) emit(shard, {link.remote_row, link.row});
    }
  });
}

}  // namespace sluice
