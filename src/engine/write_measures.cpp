// Where the sink is a file that all the ranks can open, each writes its own rows. They are plain
// bytes at a known offset, so this needs no parallel HDF5, and the file's bytes cannot differ.
#include "engine/write_measures.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "model/name_exchange.hpp"
#include "model/shared_columns.hpp"
#include "model/spread_digest.hpp"
#include "parallel/routing.hpp"

namespace sluice {
namespace {

/// A file that exists already. After a failure it does nothing more.
class OpenFile {
 public:
  explicit OpenFile(const std::string& path) : file_(open(path.c_str(), O_WRONLY | O_CLOEXEC)) {}
  ~OpenFile() { close(file_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  /// Returns the offset at which the items end.
  template <class Items>
  std::uint64_t write(std::uint64_t offset, const Items& items) {
    for (auto left = std::as_bytes(std::span(items)); is_sound_ && !left.empty();) {
      const ssize_t written = pwrite(file_, left.data(), left.size(), static_cast<off_t>(offset));
      if (is_sound_ = written > 0; !is_sound_) break;
      left = left.subspan(written);
      offset += written;
    }
    return offset;
  }

  /// Whether all that was written is on the disk.
  bool sync() const { return is_sound_ && fdatasync(file_) == 0; }

 private:
  int file_;
  bool is_sound_ = file_ >= 0;
};

/// Collective. False if any rank has failed to write.
bool write_own_rows(const Communicator& world, const std::string& path,
                    const SharedColumns::Places& places, std::size_t channels,
                    const Queries& queries, const Measures& measures) {
  const std::uint64_t first_name = Blocks::of_sizes(world, queries.size()).of(world.rank()).begin;
  const std::uint64_t first = measures.keepers.of(world.rank()).begin;
  OpenFile file(path);
  file.write(places.offsets[SharedColumns::reached] + sizeof(std::uint64_t) * first,
             measures.reached);
  file.write(places.offsets[SharedColumns::scores] + sizeof(double) * channels * first,
             measures.scores);
  std::uint64_t offset = places.offsets[SharedColumns::names] + places.name_width * first_name;
  const auto write_names = [&](std::string_view rows) { offset = file.write(offset, rows); };
  const bool is_whole =
      places.name_width == 0 || pad_names(queries.names(), places.name_width, write_names);
  return max_over(world, is_whole && file.sync() ? 0 : 1) == 0;
}

/// Collective. By column, whether it is written. One that a rank could not write is left to rank 0,
/// which may see a disk that the other does not, and otherwise will say what is wrong.
std::array<bool, SharedColumns::count> write_shared(const Communicator& world, std::size_t channels,
                                                    const Queries& queries,
                                                    const Measures& measures, ResultSink& sink) {
  SharedColumns* const shared = world.is_root() ? sink.shared_columns() : nullptr;
  if (world.size() == 1 || max_over(world, shared != nullptr ? 1 : 0) == 0) return {};
  const auto path = broadcast<char>(world, shared != nullptr ? shared->path().string() : "");
  SharedColumns::Places places = shared != nullptr ? shared->places() : SharedColumns::Places{};
  places = broadcast<SharedColumns::Places>(world, {&places, 1}).front();
  if (!write_own_rows(world, {path.begin(), path.end()}, places, channels, queries, measures)) {
    return {};
  }

  const std::array is_written{true, channels > 0, places.name_width > 0};
  std::array digests{SpreadDigest(world), SpreadDigest(world), SpreadDigest(world)};
  digests[SharedColumns::reached].add_numbers<std::uint64_t>(measures.reached);
  digests[SharedColumns::scores].add_numbers<double>(measures.scores);
  if (is_written[SharedColumns::names]) digests[SharedColumns::names].add_names(queries.names());
  const std::vector<std::string> values = SpreadDigest::finish(digests);
  for (std::size_t column = 0; column < values.size() && shared != nullptr; ++column) {
    if (is_written[column]) shared->set_written(SharedColumns::Column(column), values[column]);
  }
  return is_written;
}

}  // namespace

void write_measures(const Communicator& world, const ResultHeader& header, const Queries& queries,
                    const Measures& measures, ResultSink& sink) {
  if (world.is_root()) sink.begin(header);
  const std::size_t channels = header.channels.size();
  const auto is_written = write_shared(world, channels, queries, measures, sink);
  if (!is_written[SharedColumns::names]) {
    stream_to_root(world, queries.names(),
                   [&](const Names& names) { sink.append_names(NameColumn::queries, names); });
  }
  if (!is_written[SharedColumns::reached]) {
    stream_to_root<std::uint64_t>(world, measures.reached, [&](auto reached) {
      sink.append_integers(IntegerColumn::reached, reached);
    });
  }
  if (!is_written[SharedColumns::scores] && channels > 0) {
    stream_to_root<double>(
        world, measures.scores, [&](auto scores) { sink.append_scores(scores); }, channels);
  }
}

}  // namespace sluice
