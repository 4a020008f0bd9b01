#include "engine/list_pass.hpp"

#include <algorithm>
#include <utility>

#include "engine/batches.hpp"
#include "model/name_exchange.hpp"
#include "parallel/routing.hpp"

namespace sluice {
namespace {

void write_offsets(const Communicator& world, std::span<const std::uint64_t> lengths,
                   IntegerColumn column, ResultSink& sink) {
  std::uint64_t total = 0;
  if (world.is_root()) sink.append_integers(column, {&total, 1});
  stream_to_root(world, lengths, [&](std::span<const std::uint64_t> piece) {
    std::vector<std::uint64_t> ends(piece.begin(), piece.end());
    for (std::uint64_t& end : ends) end = total += end;
    sink.append_integers(column, ends);
  });
}

/// They serve every run: arrays of ever new sizes would leave the heap full of gaps.
struct Buffers {
  explicit Buffers(std::uint64_t room) {
    found.reserve(room);
    entries.reserve(room);
  }
  std::vector<std::uint64_t> found, entries;
};

/// Collective. The entries of the ascending `queries` that fall in `window`, query after query, on
/// rank 0.
std::span<const std::uint64_t> find_entries(const Engine& engine, std::size_t listing,
                                            const Wave& wave, std::span<const Index> queries,
                                            Range window, Buffers& buffers) {
  struct Part {
    std::uint64_t job, length;
  };
  const HostArray<std::uint64_t>& places = engine.listings[listing].places;
  const auto members_before = [&](std::uint64_t place) {
    return std::uint64_t(std::lower_bound(places.begin(), places.end(), place) - places.begin());
  };
  const Range members{members_before(window.begin), members_before(window.end)};

  const Communicator& world = engine.grid.world;
  const Range share = Blocks::even(queries.size(), world.size()).of(world.rank());
  const Batches batches(engine, wave,
                        {&queries.front() + share.begin, &queries.front() + share.end});
  std::vector<Part> parts;
  std::vector<std::uint64_t>& found = buffers.found;
  std::vector<std::uint64_t>& entries = buffers.entries;
  found.clear();
  const auto list = [&](const SweepBatch& batch) { return engine.sweeper->list(batch, members); };
  batches.run(list, [&](const Batch& batch) {
    const std::span<const TileEntries> lists = engine.sweeper->lists();
    const std::span<const Index> listed = engine.sweeper->entries();
    for (std::size_t tile = 0; tile < batch.tiles.size(); ++tile) {
      for (Index lane = 0; lane < batch.tiles[tile].jobs.size(); ++lane) {
        const auto own = listed.subspan(lists[tile].starts[lane], lists[tile].lengths[lane]);
        if (!own.empty()) parts.push_back({batch.tiles[tile].jobs.begin + lane, own.size()});
        for (const Index member : own) found.push_back(places[member]);
      }
    }
  });

  parts = gather<Part>(world, parts).items;
  std::vector<std::span<const std::uint64_t>> to_root(world.size());
  to_root[0] = found;
  all_to_all_into(world, to_root, [&](std::uint64_t total) {
    entries.resize(total);
    return entries.data();
  });
  found.swap(entries);
  entries.clear();
  if (!world.is_root()) return {};

  const auto parts_of_job = make_csr<Range>(batches.jobs().count, [&](auto emit) {
    std::uint64_t begin = 0;
    for (const Part& part : parts) {
      emit(part.job, {begin, begin + part.length});
      begin += part.length;
    }
  });
  for (const Index job : batches.jobs().of_query) {
    const std::size_t first = entries.size();
    for (const Range part : parts_of_job.row(job)) {
      const auto added = entries.insert(entries.end(), &found[part.begin], found.data() + part.end);
      std::inplace_merge(entries.begin() + first, added, entries.end());
    }
  }
  return entries;
}

/// Sends a listing's entries to rank 0's sink, and keeps the journal's copy of them, in which a
/// record's range is their places in the column.
class EntryStream {
 public:
  EntryStream(const Engine& engine, const Listing& listing, ResultSink& sink)
      : world_(engine.grid.world),
        journal_(engine.journal),
        topic_(listing.has_every_vertex() ? Topic::sets : Topic::hits),
        column_(listing.entry_column),
        sink_(sink) {}

  /// Collective. Sends the next `count` entries if the journal has them all.
  bool replay(std::uint64_t count) {
    if (journal_ == nullptr) return false;
    const Range wanted{sent_, sent_ + count};
    const bool is_saved = world_.is_root() && journal_->covers(topic_, wanted);
    for (const auto number :
         is_saved ? journal_->find(topic_, wanted) : std::vector<std::size_t>()) {
      const auto [range, width, words] = journal_->read(topic_, number);
      const Range part =
          Range{range.begin, range.begin + words.size()}.overlap({sent_, wanted.end});
      send(words.subspan(part.begin - range.begin, part.size()));
    }
    return max_over(world_, is_saved ? 1 : 0) != 0;
  }

  /// On rank 0.
  void add(std::span<const std::uint64_t> entries) {
    for (std::size_t at = 0; journal_ != nullptr && at < entries.size(); at += items_per_piece) {
      const auto piece = entries.subspan(at, std::min(items_per_piece, entries.size() - at));
      journal_->append(topic_, {{sent_ + at, sent_ + at + piece.size()}, 1, piece});
    }
    send(entries);
  }

  /// After whole queries, which are all that replay() can use.
  void mark_progress() {
    if (journal_ != nullptr && world_.is_root()) journal_->mark_progress();
  }

 private:
  void send(std::span<const std::uint64_t> entries) {
    sink_.append_integers(column_, entries);
    sent_ += entries.size();
  }

  const Communicator& world_;
  Journal* journal_;
  Topic topic_;
  IntegerColumn column_;
  ResultSink& sink_;
  std::uint64_t sent_ = 0;  // on rank 0
};

/// A run is saved only when it ends, so with a journal it has no more than some tiles' queries.
std::uint64_t longest_run(const Engine& engine) {
  constexpr std::uint64_t tiles_per_worker = 64;
  if (engine.journal == nullptr) return engine.plan.wave_queries;
  return tiles_per_worker * engine.plan.workers * tile_lanes * engine.grid.query_shards();
}

}  // namespace

void list_queries(const Engine& engine, std::size_t listing, const QuerySource& queries,
                  const Measures& measures, ResultSink& sink, const Progress& progress) {
  const Communicator& world = engine.grid.world;
  const Listing& table = engine.listings[listing];
  const std::span<const std::uint64_t> own_lengths = measures.lengths[listing];
  stream_to_root(world, engine.names_of(table),
                 [&](const Names& names) { sink.append_names(table.name_column, names); });
  write_offsets(world, own_lengths, table.offset_column, sink);

  const std::uint64_t room = engine.plan.list_entries;
  Buffers buffers(room);
  EntryStream stream(engine, table, sink);
  engine.sweeper->begin_listing(listing);
  const Range kept = measures.keepers.of(world.rank());
  for (std::uint64_t number = 0; number < queries.wave_count(); ++number) {
    const Wave wave = queries.wave(number);
    const Range mine = kept.overlap(wave.queries);
    const std::vector<std::uint64_t> lengths =
        all_gather(world, own_lengths.subspan(mine.begin - kept.begin, mine.size())).items;

    for (Index next = 0; next < lengths.size();) {
      std::vector<Index> run;
      std::uint64_t total = 0;
      for (; next < lengths.size() && run.size() < longest_run(engine); ++next) {
        if (total > 0 && total + lengths[next] > room) break;
        total += lengths[next];
        if (lengths[next] > 0) run.push_back(next);
      }
      if (total > 0 && !stream.replay(total)) {
        // One query can be longer than the buffer. It is then solved for each window of the list.
        const std::uint64_t window = total <= room ? table.members : room;
        for (std::uint64_t first = 0; first < table.members; first += window) {
          const auto entries =
              find_entries(engine, listing, wave, run, {first, first + window}, buffers);
          if (world.is_root()) stream.add(entries);
        }
        stream.mark_progress();
      }
      progress(static_cast<double>(wave.queries.begin + next) /
               static_cast<double>(measures.keepers.total()));
    }
  }
}

}  // namespace sluice
