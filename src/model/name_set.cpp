#include "model/name_set.hpp"

#include <algorithm>
#include <utility>

#include "model/name_groups.hpp"
#include "threads/scan.hpp"

namespace sluice {
namespace {

/// Writes out a stem's names, from `offset` in `text` on, and notes where each ends.
void spell_out(std::string_view stem, Word endings, char* text, std::uint64_t offset,
               std::uint64_t* ends) {
  for_each_bit(endings, [&](int ending) {
    std::copy(stem.begin(), stem.end(), text + offset);
    offset += stem.size();
    text[offset - 1] = static_cast<char>((stem.back() & ~NameSet::ending_bits) | ending);
    *ends++ = offset;
  });
}

}  // namespace

void NameSet::look_up_waiting() {
  const std::size_t count = std::exchange(waiting_, 0);
  std::array<Index, batch_size> stems;
  stems_.intern(std::span(requests_).first(count), stems);
  endings_.resize(stems_.names().size());
  for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&endings_[stems[i]]);
  for (std::size_t i = 0; i < count; ++i) {
    mentions_[i]->stem = stems[i];
    endings_[stems[i]] |= bit_of(mentions_[i]->ending);
  }
}

NameUnion::NameUnion(std::span<NameSet* const> sets) : set_starts_{0} {
  std::vector<std::uint64_t> byte_starts{0};
  for (NameSet* set : sets) {
    set->look_up_waiting();
    set_starts_.push_back(set_starts_.back() + set->endings_.size());
    byte_starts.push_back(byte_starts.back() + set->stems_.names().bytes().size());
  }
  stems_.resize(set_starts_.back());
  Buffer<char> stem_bytes(byte_starts.back());
  Buffer<std::uint64_t> stem_ends(set_starts_.back());
  for_each_task(sets.size(), [&](std::size_t index) {
    const NameSet set = std::exchange(*sets[index], {});
    const Names& own = set.stems_.names();
    std::uint64_t end = byte_starts[index];
    std::copy(own.bytes().begin(), own.bytes().end(), stem_bytes.data() + end);
    for (std::size_t i = 0; i < own.size(); ++i) {
      stem_ends[set_starts_[index] + i] = end += own[i].size();
      stems_[set_starts_[index] + i].endings = set.endings_[i];
    }
  });
  const Names stems = Names::packed(std::move(stem_bytes), std::move(stem_ends));

  const NameGroups groups(stems);
  Buffer<Word> endings(groups.size());
  for_each_index(groups.size(), [&](std::uint64_t group) {
    endings[group] = 0;
    for (const Index stem : groups[group]) endings[group] |= stems_[stem].endings;
  });
  const Buffer<std::uint64_t> first_places =
      starts_of(groups.size(), [&](std::uint64_t group) { return std::popcount(endings[group]); });

  size_ = checked_index(first_places.back(), "names");
  Buffer<char> bytes;
  Buffer<std::uint64_t> ends(size_);
  lay_out(
      groups.size(),
      [&](std::uint64_t group) {
        return (first_places[group + 1] - first_places[group]) * stems[groups[group][0]].size();
      },
      [&](std::uint64_t total) { bytes.resize(total); },
      [&](std::uint64_t group, std::uint64_t offset) {
        const auto first = static_cast<Index>(first_places[group]);
        spell_out(stems[groups[group][0]], endings[group], bytes.data(), offset, &ends[first]);
        for (const Index stem : groups[group]) stems_[stem] = {endings[group], first};
      });
  names_ = Names::packed(std::move(bytes), std::move(ends));
}

}  // namespace sluice
