#include "engine/jobs.hpp"

#include <utility>
#include <vector>

#include "device/stable_order.hpp"
#include "engine/wave_arrays.hpp"
#include "kernels/job_seeds.hpp"

namespace sluice {
namespace {

/// The listed queries of a wave, by their places in the list.
struct Listed {
  /// The shard in which the query starts.
  KOKKOS_FUNCTION Index shard(Index i) const {
    if (shard_ends.size() == 1) return 0;
    const Slot* const seed = wave.first_open(queries(i));
    if (seed == wave.seeds.row(queries(i)).end()) return 0;
    return count_below(shard_ends, Index(shard_ends.size()), *seed + 1);
  }

  KOKKOS_FUNCTION bool are_equal(Index i, Index j) const {
    if (wave.places(queries(i)) != wave.places(queries(j)) || shard(i) != shard(j)) return false;
    const DeviceRow<Slot> some = wave.seeds.row(queries(i)), others = wave.seeds.row(queries(j));
    if (some.size() != others.size()) return false;
    for (Index n = 0; n < some.size() && some.size() > 1; ++n) {
      if (some.first[n] != others.first[n]) return false;
    }
    return true;
  }

  WaveArrays wave;
  DeviceArray<Index> queries;
  DeviceArray<Slot> shard_ends;
};

/// A stable sort by the words of the queries: by their lower halves, and then by their upper ones.
void sort_by_words(const DeviceArray<Index>& queries, const DeviceArray<Word>& words,
                   DeviceArray<Index>& order) {
  const char* const label = "sluice::jobs::sort";
  const DeviceArray<Word> in_use = filled<Word>(label, 1, 0);
  for_each(
      label, queries.size(), KOKKOS_LAMBDA(Index i) {
        const Word word = words(queries(i));
        if ((word & ~atomic::load(in_use(0))) != 0) atomic::set_bits(in_use(0), word);
      });
  const Word bits = read_item(in_use, 0);
  for (const int shift : {0, 32}) {
    const auto half = KOKKOS_LAMBDA(Index i) { return Index(words(queries(i)) >> shift); };
    if (Index(bits >> shift) == 0) continue;
    order = sort_by(label, std::exchange(order, {}), Index(bits >> shift), half).order;
  }
}

DeviceArray<Index> sort_similar(const Listed& listed, DeviceArray<Index> order) {
  sort_by_words(listed.queries, listed.wave.places, order);
  if (const auto shards = Index(listed.shard_ends.size()); shards > 1) {
    const auto shard_of = KOKKOS_LAMBDA(Index i) { return listed.shard(i); };
    order = sort_by("sluice::jobs::sort", std::exchange(order, {}), shards, shard_of).order;
  }
  if (listed.wave.hubs.size() > 0) sort_by_words(listed.queries, listed.wave.hubs, order);
  return order;
}

/// For the jobs of `queries`: two for each seed, of which those that this shard has no row for are
/// empty.
JobSeeds list_seeds(const DeviceCsr<Slot>& slots, const DeviceArray<Index>& queries,
                    const DeviceArray<Start>& starts, Slot first_slot) {
  const char* const label = "sluice::jobs::seeds";
  const auto jobs = static_cast<Index>(queries.size());
  const auto firsts = tabulate<Index>(
      label, std::size_t{jobs} + 1,
      KOKKOS_LAMBDA(Index job) { return job < jobs ? 2 * slots.row(queries(job)).size() : 0; });
  const DeviceArray<Seed> seeds = allocate<Seed>(label, scan(label, firsts));
  for_each(
      label, jobs, KOKKOS_LAMBDA(Index job) {
        Index next = firsts(job);
        for (const Slot slot : slots.row(queries(job))) {
          const Start start = slot - first_slot < starts.size() ? starts(slot - first_slot)
                                                                : Start{{no_index, no_index}};
          seeds(next++) = {start.rows[0], job};
          seeds(next++) = {start.rows[1] == start.rows[0] ? no_index : start.rows[1], job};
        }
      });
  return {{firsts, seeds}};
}

/// By listed query, its job. `starts` says where in `order` each job starts, and where the last
/// ends.
DeviceArray<Index> number_by_job(const DeviceArray<Index>& order,
                                 const DeviceArray<Index>& starts) {
  DeviceArray<Index> jobs = allocate<Index>("sluice::jobs::of_query", order.size());
  const Cut cut{order.size()};
  run_tasks(
      "sluice::jobs::of_query", cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        Index job = count_below(starts, Index(starts.size()), Index(cut.begin(task) + 1)) - 1;
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          job += starts(job + 1) == i ? 1 : 0;
          jobs(order(i)) = job;
        }
      });
  return jobs;
}

}  // namespace

Jobs form_jobs(const Engine& engine, const Wave& wave, Buffer<Index> own_queries) {
  const char* const label = "sluice::jobs::form";
  const Blocks& shards = engine.placement.shards();
  std::vector<Slot> shard_ends(engine.grid.graph_shards());
  for (std::size_t i = 0; i < shard_ends.size(); ++i) shard_ends[i] = shards.of(int(i)).end;
  const Listed listed{*wave.arrays, join(label, std::move(own_queries)), upload(label, shard_ends)};

  const auto count = static_cast<Index>(listed.queries.size());
  const DeviceArray<Index> order = engine.tuning.group_similar_queries
                                       ? sort_similar(listed, count_up(label, count))
                                       : count_up(label, count);
  const bool merges = engine.tuning.merge_equal_queries;
  const DeviceArray<Index> starts = select(
      label, std::size_t{count} + 1, KOKKOS_LAMBDA(Index i) {
        return i == 0 || i == count || !merges || !listed.are_equal(order(i - 1), order(i));
      });
  const auto firsts = tabulate<Index>(
      label, starts.size() - 1,
      KOKKOS_LAMBDA(Index job) { return listed.queries(order(starts(job))); });

  Jobs jobs;
  jobs.count = static_cast<Index>(firsts.size());
  jobs.of_query = on_host(number_by_job(order, starts));
  if (listed.wave.hubs.size() > 0) jobs.hubs = on_host(pick(label, listed.wave.hubs, firsts));
  if (engine.journal != nullptr) {
    jobs.queries = on_host(pick(label, listed.queries, order));
    jobs.starts = on_host(starts);
  }
  jobs.seeds = std::make_shared<const JobSeeds>(list_seeds(
      listed.wave.seeds, firsts, engine.order->starts, shards.of(engine.grid.graph_shard()).begin));
  return jobs;
}

}  // namespace sluice
