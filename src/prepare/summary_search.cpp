// The launches around SummaryWorker, and the growth of its tables, whose size no one knows ahead.
#include "prepare/summary_search.hpp"

#include <utility>

#include "prepare/summary_worker.hpp"

namespace sluice {
namespace {

constexpr Index least_capacity = 1024;
constexpr std::size_t items_per_task = word_bits;  // so the entries of a group start out together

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

template <class Act>
void launch(const char* label, const SearchArrays& arrays, std::size_t count, const Act& act,
            bool follows_up = false) {
  if (count == 0) return;
  Kokkos::parallel_for(label, tasks(divide_up(count, items_per_task)),
                       InTasks<Act>{arrays, act, count, follows_up});
}

struct AddFact {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays&, std::size_t i) const {
    worker.add_fact(facts(i).group, facts(i).vertex, facts(i).entries);
  }
  DeviceArray<EntryBits> facts;
};

struct AddSummary {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays&, std::size_t i) const {
    worker.add_summary(arcs(i).from, arcs(i).to);
  }
  DeviceArray<Arc> arcs;
};

struct TakeQueued {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays&, std::size_t i) const {
    worker.take(queue(i));
  }
  DeviceArray<Index> queue;
};

struct MoveFact {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays& arrays,
                                  std::size_t i) const {
    if (!old.holds(i)) return;
    const Index at = arrays.facts.find_or_add(old.first(i), old.second(i), no_index).cell;
    arrays.facts[at].entries = old[i].entries;
    worker.list_fact(at);
    worker.make_pending(at, old[i].pending);
  }
  FactTable old;
};

struct MoveSummary {
  KOKKOS_FUNCTION void operator()(SummaryWorker& worker, const SearchArrays& arrays,
                                  std::size_t i) const {
    if (!old.holds(i)) return;
    worker.list_summary(arrays.summaries.find_or_add(old.first(i), old.second(i), no_index).cell);
  }
  SummaryTable old;
};

struct ExportFact {
  KOKKOS_FUNCTION void operator()(SummaryWorker&, const SearchArrays& arrays, std::size_t i) const {
    const Index at = arrays.ghost_facts(i);
    out(i) = {arrays.facts.second(at), arrays.facts.first(at), arrays.facts[at].pending};
    arrays.facts[at].pending = 0;
  }
  DeviceArray<EntryBits> out;
};

struct ExportSummary {
  KOKKOS_FUNCTION void operator()(SummaryWorker&, const SearchArrays& arrays, std::size_t i) const {
    const Index at = arrays.ghost_summaries(i);
    out(i) = {arrays.summaries.first(at), arrays.summaries.second(at)};
  }
  DeviceArray<Arc> out;
};

struct CollectSummaries {
  KOKKOS_FUNCTION void operator()(std::size_t cell, Index& found, bool is_final) const {
    if (!summaries.holds(cell) || summaries.first(cell) >= owned) return;
    if (is_final && out.size() > 0) out(found) = {summaries.first(cell), summaries.second(cell)};
    ++found;
  }
  SummaryTable summaries;
  Index owned;
  DeviceArray<Arc> out;  // empty, to count only
};

}  // namespace

struct SummarySearch::State {
  SearchArrays arrays;
  Mirrored<SearchCounters> counters{"sluice::summaries::counters", 1};
  DeviceArray<Index> running;  // the queue that a launch reads
  SummaryNews outgoing;

  SearchCounters& count() const { return counters.host(0); }

  template <class Act>
  void step(const char* label, std::size_t items, const Act& act, bool follows_up = false) {
    counters.to_device(1);
    launch(label, arrays, items, act, follows_up);
    counters.to_host(0, 1);
  }

  void resize_facts(std::uint64_t capacity) {
    running = arrays.queue = arrays.ghost_facts = {};
    const FactTable old = std::exchange(arrays.facts, {"sluice::summaries::facts", capacity});
    running = allocate<Index>("sluice::summaries::queue", capacity);
    arrays.queue = allocate<Index>("sluice::summaries::queue", capacity);
    arrays.ghost_facts = allocate<Index>("sluice::summaries::ghost_facts", capacity);
    Kokkos::deep_copy(arrays.first_fact, no_index);
    count().queued = count().ghost_facts = count().facts_full = 0;
    step("sluice::summaries::move_facts", old.capacity(), MoveFact{old});
  }

  void resize_summaries(std::uint64_t capacity) {
    export_summaries();
    const SummaryTable old =
        std::exchange(arrays.summaries, {"sluice::summaries::edges", capacity});
    arrays.ghost_summaries = allocate<Index>("sluice::summaries::ghost_edges", capacity);
    Kokkos::deep_copy(arrays.first_summary, no_index);
    count().summaries_full = 0;
    step("sluice::summaries::move_edges", old.capacity(), MoveSummary{old});
  }

  /// Whether a table was full. Adding is idempotent, so what failed is simply done again.
  bool make_room() {
    const SearchCounters before = count();
    if (before.facts_full != 0) resize_facts(std::uint64_t{2} * arrays.facts.capacity());
    if (before.summaries_full != 0) {
      resize_summaries(std::uint64_t{2} * arrays.summaries.capacity());
    }
    return before.facts_full != 0 || before.summaries_full != 0;
  }

  template <class Export, class Item>
  void export_into(std::vector<Item>& items, Index& waiting) {
    if (waiting == 0) return;
    const auto out = allocate<Item>("sluice::summaries::exports", std::exchange(waiting, 0));
    step("sluice::summaries::export", out.size(), Export{out});
    const std::vector<Item> exported = download(out);
    items.insert(items.end(), exported.begin(), exported.end());
  }
  void export_facts() { export_into<ExportFact>(outgoing.facts, count().ghost_facts); }
  void export_summaries() {
    export_into<ExportSummary>(outgoing.summaries, count().ghost_summaries);
  }
};

SummarySearch::SummarySearch(SummaryProblem problem) : state_(std::make_unique<State>()) {
  SearchArrays& arrays = state_->arrays;
  arrays.owned = problem.flows.rows();
  arrays.flow_starts = upload("sluice::summaries::flow_starts", std::move(problem.flows.starts));
  arrays.flows = upload("sluice::summaries::flows", std::move(problem.flows.items));
  arrays.return_starts =
      upload("sluice::summaries::return_starts", std::move(problem.returns.starts));
  arrays.returns = upload("sluice::summaries::returns", std::move(problem.returns.items));
  arrays.call_starts = upload("sluice::summaries::call_starts", std::move(problem.calls.starts));
  arrays.calls = upload("sluice::summaries::calls", std::move(problem.calls.items));
  arrays.is_caller = upload("sluice::summaries::is_caller", std::move(problem.is_caller));
  arrays.first_fact = allocate<Index>("sluice::summaries::first_fact", arrays.owned);
  arrays.first_summary = allocate<Index>("sluice::summaries::first_edge", arrays.owned);
  arrays.counters = state_->counters.device;

  state_->count() = {};
  state_->resize_facts(least_capacity + std::uint64_t{arrays.owned});
  state_->resize_summaries(least_capacity + std::uint64_t{4} * arrays.calls.size());
}

SummarySearch::~SummarySearch() = default;

SummaryNews SummarySearch::run(const SummaryNews& news) {
  State& state = *state_;
  const AddFact facts{upload<EntryBits>("sluice::summaries::new_facts", news.facts)};
  const AddSummary summaries{upload<Arc>("sluice::summaries::new_edges", news.summaries)};
  do {
    state.step("sluice::summaries::add_facts", news.facts.size(), facts);
    state.step("sluice::summaries::add_edges", news.summaries.size(), summaries);
  } while (state.make_room());

  while (state.count().queued > 0) {
    std::swap(state.running, state.arrays.queue);
    state.step("sluice::summaries::search", std::exchange(state.count().queued, 0),
               TakeQueued{state.running}, true);
    state.make_room();
  }
  state.export_facts();
  state.export_summaries();
  return std::exchange(state.outgoing, {});
}

std::vector<Arc> SummarySearch::summaries() && {
  CollectSummaries collect{state_->arrays.summaries, state_->arrays.owned, {}};
  state_.reset();
  const auto cells = each_of(collect.summaries.capacity());
  Index count = 0;
  Kokkos::parallel_scan("sluice::summaries::count", cells, collect, count);
  collect.out = allocate<Arc>("sluice::summaries::found", count);
  Kokkos::parallel_scan("sluice::summaries::collect", cells, collect, count);
  collect.summaries = {};
  return download(collect.out);
}

}  // namespace sluice
