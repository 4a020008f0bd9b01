#include "io/hdf5/result_layout.hpp"

#include <fmt/format.h>

namespace sluice::result_layout {

std::string path_of(NameColumn column) {
  constexpr std::array paths{"/queries/name", "/sinks/name", "/vertices/name"};
  return paths.at(static_cast<std::size_t>(column));
}

std::string path_of(IntegerColumn column) {
  constexpr std::array paths{"/queries/reached", "/hits/offsets", "/hits/sink", "/sets/offsets",
                             "/sets/vertex"};
  return paths.at(static_cast<std::size_t>(column));
}

std::map<std::string, Column> columns_of(const ResultHeader& header) {
  using hdf5::Item;
  std::map<std::string, Column> columns;
  const std::uint64_t width =
      header.longest_name <= hdf5::widest_padded_string ? header.longest_name : 0;
  columns[path_of(NameColumn::queries)] = {Item::string, {header.queries, 0, width}};
  columns[path_of(IntegerColumn::reached)] = {Item::uint64, {header.queries}};
  if (const std::uint64_t channels = header.channels.size(); channels != 0) {
    columns[scores_path] = {Item::float64, {header.queries, channels}};
    columns[channels_path] = {Item::string, {channels}};
    columns[totals_path] = {Item::float64, {channels}};
  }
  for (const List& list : lists) {
    const std::optional<ListShape>& shape = header.*list.shape;
    if (!shape) continue;
    const Item index = shape->names <= std::uint64_t{1} << 32 ? Item::uint32 : Item::uint64;
    columns[path_of(list.names)] = {Item::string, {shape->names, 0, width}};
    columns[path_of(list.offsets)] = {Item::uint64, {header.queries + 1}};
    columns[path_of(list.entries)] = {index, {shape->entries}};
  }
  return columns;
}

std::string result_sha256(const std::map<std::string, std::string>& digests) {
  Sha256 whole;
  for (const auto& [path, digest] : digests) whole.add_text(fmt::format("{} {}\n", path, digest));
  return whole.finish();
}

}  // namespace sluice::result_layout
