// The launches around SummaryWorker, and the growth of its table, whose size no one knows ahead.
#include "prepare/summary_search.hpp"

#include <algorithm>
#include <utility>

#include "prepare/summary_worker.hpp"

namespace sluice {
namespace {

// On a CPU the entries of a group start out together, so that their bits travel together.
constexpr std::size_t items_per_task = device_is_host ? word_bits : 1;

template <class Act>
struct InTasks {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    SummaryWorker worker(arrays);
    const std::size_t end = (task + 1) * items_per_task;
    for (std::size_t i = task * items_per_task; i < end && i < count; ++i) act(worker, arrays, i);
    if (follows_up) worker.work();
  }
  SearchArrays arrays;
  Act act;
  std::size_t count;
  bool follows_up;
};

struct AddNews {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays&, std::size_t i) const {
    worker.add(news(i));
  }
  DeviceArray<Finding> news;
};

struct TakeQueued {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays&, std::size_t i) const {
    worker.take(queue(i));
  }
  DeviceArray<Index> queue;
};

struct MoveCell {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays& arrays,
                                  std::size_t i) const {
    if (!old.holds(i)) return;
    const Finding found = old.finding(i);
    const Index cell = arrays.table.find_or_add(found.vertex, found.group, no_index).cell;
    arrays.table[cell].bits = found.bits;
    worker.list(cell, found);
    worker.make_pending(cell, found.vertex, old[i].pending);
  }
  FindingTable old;
};

struct Export {
  KOKKOS_FUNCTION void operator()(SummaryWorker&, const SearchArrays& arrays, std::size_t i) const {
    const Index cell = arrays.about_ghosts(i);
    out(i) = arrays.table.finding(cell, arrays.table[cell].pending);
    arrays.table[cell].pending = 0;
  }
  DeviceArray<Finding> out;
};

struct EmptyLists {
  KOKKOS_FUNCTION void operator()(std::size_t vertex) const {
    if (lists(vertex).facts != FindingLists::not_a_caller) lists(vertex) = {no_index, no_index};
  }
  DeviceArray<FindingLists> lists;
};

struct CollectSummaries {
  KOKKOS_FUNCTION void operator()(std::size_t vertex, Index& found, bool is_final) const {
    for (Index cell = lists(vertex).summaries; cell != no_index; cell = table[cell].next, ++found) {
      if (is_final && out.size() > 0) out(found) = table.finding(cell);
    }
  }
  FindingTable table;
  DeviceArray<FindingLists> lists;
  DeviceArray<Finding> out;  // empty, to count only
};

}  // namespace

struct SummarySearch::State {
  SummaryRoom room;
  SearchArrays arrays{};
  Mirrored<SearchCounters> counters{"sluice::summaries::counters", 1};
  DeviceArray<Index> running{};  // the queue that a launch reads

  SearchCounters& count() const { return counters.host(0); }

  template <class Act>
  void launch(const char* label, std::size_t items, const Act& act, bool follows_up = false) {
    if (items == 0) return;
    counters.to_device(1);
    Kokkos::parallel_for(label, tasks(divide_up(items, items_per_task)),
                         InTasks<Act>{arrays, act, items, follows_up});
    counters.to_host(0, 1);
  }

  void resize(std::uint64_t capacity) {
    running = arrays.queue = arrays.about_ghosts = {};
    const FindingTable old = std::exchange(arrays.table, {capacity, arrays.owned});
    running = allocate<Index>("sluice::summaries::queue", capacity);
    arrays.queue = allocate<Index>("sluice::summaries::queue", capacity);
    arrays.about_ghosts = allocate<Index>("sluice::summaries::about_ghosts", capacity);
    Kokkos::parallel_for("sluice::summaries::empty_lists", each_of(arrays.owned),
                         EmptyLists{arrays.lists});
    count() = {};
    launch("sluice::summaries::move", old.capacity(), MoveCell{old});
  }

  /// Whether the table was full. Adding is idempotent, so what failed is simply done again.
  bool make_room() {
    if (count().is_full == 0) return false;
    resize(room.grow(arrays.table.capacity()));
    return true;
  }
};

SummarySearch::SummarySearch(SummaryProblem problem, SummaryRoom room)
    : state_(std::make_unique<State>(State{std::move(room)})) {
  SearchArrays& arrays = state_->arrays;
  arrays.owned = problem.flows.rows();
  std::vector<FindingLists> lists(arrays.owned, {FindingLists::not_a_caller, no_index});
  for (const Index caller : problem.callers) lists[caller].facts = no_index;
  arrays.lists = upload("sluice::summaries::lists", std::move(lists));
  arrays.flow_starts = upload("sluice::summaries::flow_starts", std::move(problem.flows.starts));
  arrays.flows = upload("sluice::summaries::flows", std::move(problem.flows.items));
  arrays.return_starts =
      upload("sluice::summaries::return_starts", std::move(problem.returns.starts));
  arrays.returns = upload("sluice::summaries::returns", std::move(problem.returns.items));
  arrays.call_starts = upload("sluice::summaries::call_starts", std::move(problem.calls.starts));
  arrays.calls = upload("sluice::summaries::calls", std::move(problem.calls.items));
  arrays.counters = state_->counters.device;
  state_->resize(std::max(state_->room.cells, std::uint64_t{arrays.owned} + 1));
}

SummarySearch::~SummarySearch() = default;

std::vector<Finding> SummarySearch::run(std::span<const Finding> news) {
  State& state = *state_;
  const AddNews add{upload("sluice::summaries::news", news)};
  do {
    state.launch("sluice::summaries::add", news.size(), add);
  } while (state.make_room());

  while (state.count().queued > 0) {
    std::swap(state.running, state.arrays.queue);
    state.launch("sluice::summaries::search", std::exchange(state.count().queued, 0),
                 TakeQueued{state.running}, true);
    state.make_room();
  }
  const auto out =
      allocate<Finding>("sluice::summaries::exports", std::exchange(state.count().about_ghosts, 0));
  state.launch("sluice::summaries::export", out.size(), Export{out});
  return download(out);
}

std::vector<Finding> SummarySearch::summaries() && {
  CollectSummaries collect{state_->arrays.table, state_->arrays.lists, {}};
  state_.reset();
  const auto vertices = each_of(collect.lists.size());
  Index count = 0;
  Kokkos::parallel_scan("sluice::summaries::count", vertices, collect, count);
  collect.out = allocate<Finding>("sluice::summaries::found", count);
  Kokkos::parallel_scan("sluice::summaries::collect", vertices, collect, count);
  collect.table = {};
  return download(collect.out);
}

}  // namespace sluice
