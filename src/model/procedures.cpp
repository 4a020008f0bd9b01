#include "model/procedures.hpp"

#include <tuple>
#include <utility>

#include "model/name_exchange.hpp"
#include "parallel/collectives.hpp"

namespace sluice {
namespace {

constexpr std::size_t names_per_row = 5;

/// Sorts by `key`, which covers all but the line, and keeps the first line of equal rows.
template <class Key>
void sort_distinct(std::vector<NumberedRow>& rows, Key key) {
  std::sort(rows.begin(), rows.end(), [&](const NumberedRow& a, const NumberedRow& b) {
    return std::pair(key(a), a.line) < std::pair(key(b), b.line);
  });
  const auto same = [&](const NumberedRow& a, const NumberedRow& b) { return key(a) == key(b); };
  rows.erase(std::unique(rows.begin(), rows.end(), same), rows.end());
}

}  // namespace

Procedures::Procedures(Communicator ranks) : ranks_(std::move(ranks)), outboxes_(ranks_.size()) {
  names_.intern("");
  names_.intern(zero_fact);
}

int Procedures::owner(std::string_view procedure) const {
  return static_cast<int>(std::hash<std::string_view>()(procedure) % outboxes_.size());
}

void Procedures::add(const FactRow& row) {
  send(row, owner(row.proc));
  if (!row.callee.empty() && owner(row.callee) != owner(row.proc)) send(row, owner(row.callee));
}

void Procedures::send(const FactRow& row, int rank) {
  if (rank == ranks_.rank()) return keep(row);
  Outbox& outbox = outboxes_[rank];
  for (const std::string_view name : {row.proc, row.block, row.callee, row.from, row.to}) {
    outbox.names.push_back(name);
  }
  outbox.origins.push_back({static_cast<std::uint64_t>(row.table), row.line});
}

void Procedures::keep(const FactRow& row) {
  const auto number = [&](std::string_view name) {
    return name.empty() ? unused : names_.intern(name);
  };
  const NumberedRow numbered{
      row.table,        number(row.proc), number(row.block), number(row.callee),
      number(row.from), number(row.to),   row.line};
  if (owner(row.proc) == ranks_.rank()) rows_.push_back(numbered);
  if (!row.callee.empty() && owner(row.callee) == ranks_.rank()) incoming_.push_back(numbered);
}

void Procedures::exchange() {
  Names outgoing;
  std::vector<Range> name_ranges;
  std::vector<std::span<const Origin>> origin_spans;
  for (const Outbox& outbox : outboxes_) {
    name_ranges.push_back({outgoing.size(), outgoing.size() + outbox.names.size()});
    outgoing.append(outbox.names);
    origin_spans.emplace_back(outbox.origins);
  }
  const Names names = all_to_all(ranks_, outgoing, name_ranges).names;
  const std::vector<Origin> origins = all_to_all(ranks_, origin_spans).items;
  outboxes_.assign(outboxes_.size(), {});
  for (std::size_t row = 0; row < origins.size(); ++row) {
    const std::size_t at = row * names_per_row;
    keep({static_cast<FactTable>(origins[row].table), names[at], names[at + 1], names[at + 2],
          names[at + 3], names[at + 4], origins[row].line});
  }
}

void Procedures::group() {
  sort_distinct(rows_, [](const NumberedRow& row) {
    return std::tie(row.proc, row.table, row.block, row.to, row.from, row.callee);
  });
  sort_distinct(incoming_, [](const NumberedRow& row) {
    return std::tie(row.callee, row.table, row.proc, row.block, row.to, row.from);
  });
}

void Procedures::for_each(const std::function<void(const Procedure&)>& visit) const {
  for (NumberedRows rows = rows_, incoming = incoming_; !rows.empty() || !incoming.empty();) {
    const Index next = std::min(rows.empty() ? no_index : rows.front().proc,
                                incoming.empty() ? no_index : incoming.front().callee);
    const Procedure procedure{next, where(rows, &NumberedRow::proc, next),
                              where(incoming, &NumberedRow::callee, next)};
    visit(procedure);
    rows = rows.subspan(procedure.rows.size());
    incoming = incoming.subspan(procedure.incoming.size());
  }
}

FactRow Procedures::named(const NumberedRow& row) const {
  return {row.table,      name(row.proc), name(row.block), name(row.callee),
          name(row.from), name(row.to),   row.line};
}

}  // namespace sluice
