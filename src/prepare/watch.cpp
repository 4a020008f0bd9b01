#include "prepare/watch.hpp"

namespace sluice {

Watch make_watch(const Grid& grid, const Placement& placement, const LocalIds& vertices,
                 const SweptGraph& graph, const ListedVertices& listed) {
  struct Member {
    Slot slot;
    std::uint64_t place;
  };
  const std::uint64_t first_place = listed.places.of(grid.world.rank()).begin;
  const auto shard_of = [&](const Member& member) { return vertices.shard_of(member.slot); };

  Watch watch;
  in_turns(grid.world, listed.own.size(), [&](Range piece) {
    std::vector<Member> members;
    for (std::uint64_t i = piece.begin; i < piece.end; ++i) {
      members.push_back({placement.slot(listed.own[i]), first_place + i});
    }
    for (const Member& member : grid.deliver<Member>(members, shard_of)) {
      watch.places.push_back(member.place);
      watch.rows.push_back(graph.answer_row[vertices.of_owned(member.slot)]);
    }
  });
  return watch;
}

}  // namespace sluice
