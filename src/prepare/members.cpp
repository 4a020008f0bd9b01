#include "prepare/members.hpp"

#include <utility>

#include "parallel/routing.hpp"

namespace sluice {
namespace {

DeviceCsr<> list_by_row(const DeviceArray<Index>& rows, Index all_rows) {
  if (rows.size() == 0) return {};
  return gather_rows(
      "sluice::members::by_row", all_rows, rows.size(),
      KOKKOS_LAMBDA(Index member, const Emit<>& emit) { emit(rows(member), member); });
}

}  // namespace

Members::Members(const DeviceArray<Index>& member_rows, Index all_rows)
    : rows(member_rows), by_row(list_by_row(member_rows, all_rows)) {}

DeviceArray<Index> find_rows(const LocalIds& vertices, const DeviceArray<Index>& row_of,
                             Buffer<Slot> slots) {
  const DeviceArray<Slot> all = join("sluice::members::slots", std::move(slots));
  const Slot first = vertices.first_slot();
  return tabulate<Index>(
      "sluice::members::rows", checked_index(all.size(), "listed vertices"),
      KOKKOS_LAMBDA(Index i) { return row_of(all(i) - first); });
}

TermRows find_term_rows(const Communicator& sharers, const LocalIds& vertices,
                        const DeviceArray<Index>& row_of, Buffer<Slot> slots, Index first_mirror) {
  if (sharers.size() == 1) return {find_rows(vertices, row_of, std::move(slots)), {{0, 0}, {}}};

  const auto all = HostArray<Slot>::join(std::move(slots));
  checked_index(all.size(), "listed vertices");
  StandIns mirrors;
  Crew::at_work().lead([&] {
    const HostArray<Index> own_rows = on_host(row_of);
    const std::vector<RemoteRow> rows = ask<Slot>(
        sharers, all, [&](Slot slot) { return vertices.shard_of(slot); },
        [&](Slot slot) {
          return RemoteRow{sharers.rank(), own_rows[vertices.of_owned(slot)]};
        });
    mirrors = add_stand_ins(sharers, rows, first_mirror);
  });
  return {upload("sluice::members::rows", mirrors.rows), std::move(mirrors.links)};
}

}  // namespace sluice
