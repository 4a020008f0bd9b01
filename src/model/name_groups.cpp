// Names are sorted by their length, and those of one length by eight bytes at a time, from the
// first. Each step reads only the names that are still tied, and only their next eight bytes.
#include "model/name_groups.hpp"

#include <algorithm>

#include "model/name_key.hpp"
#include "threads/radix_sort.hpp"
#include "threads/scan.hpp"

namespace sluice {
namespace {

struct SortedName {
  std::uint64_t key;
  Index place;
  bool is_repeat;  ///< of the name before it
};

using Run = std::span<SortedName>;

bool has_same_key(const SortedName& a, const SortedName& b) { return a.key == b.key; }

template <class KeyOf>
void sort_by(Run run, const Names& names, KeyOf key_of_name) {
  for_each_index(run.size(),
                 [&](std::uint64_t i) { run[i].key = key_of_name(names[run[i].place]); });
  radix_sort(run, [](const SortedName& name) { return name.key; });
}

void mark_repeats(Run run) {
  for (SortedName& name : run.subspan(1)) name.is_repeat = true;
}

/// For a few names, comparing them costs less than setting up the passes of a radix sort.
void sort_by_comparing(Run run, const Names& names) {
  std::sort(run.begin(), run.end(), [&](const SortedName& a, const SortedName& b) {
    const int order = names[a.place].compare(names[b.place]);
    return order != 0 ? order < 0 : a.place < b.place;
  });
  for (std::size_t i = 1; i < run.size(); ++i) {
    run[i].is_repeat = names[run[i - 1].place] == names[run[i].place];
  }
}

/// Sorts names of one `length` that agree in their first `known` bytes.
void sort_tied(Run run, const Names& names, std::size_t length, std::size_t known) {
  if (known >= length) return mark_repeats(run);
  if (run.size() <= radix::too_few_to_count) return sort_by_comparing(run, names);
  do {  // a loop, since a long common start would overflow the stack
    sort_by(run, names,
            [&](std::string_view name) { return key_of(name.substr(known, key_bytes)); });
    known += key_bytes;
  } while (known < length && has_same_key(run.front(), run.back()));
  for_each_run(run, has_same_key, [&](Run tied) { sort_tied(tied, names, length, known); });
}

}  // namespace

NameGroups::NameGroups(const Names& names) {
  const Index count = checked_index(names.size(), "names");
  Buffer<SortedName> sorted(count);
  for_each_index(count, [&](std::uint64_t i) { sorted[i] = {0, static_cast<Index>(i), false}; });
  sort_by(sorted, names, [](std::string_view name) { return name.size(); });
  for_each_run(Run(sorted), has_same_key, [&](Run run) { sort_tied(run, names, run[0].key, 0); });

  places_.resize(count);
  for_each_index(count, [&](std::uint64_t i) { places_[i] = sorted[i].place; });
  lay_out(
      count, [&](std::uint64_t i) { return sorted[i].is_repeat ? 0 : 1; },
      [&](std::uint64_t groups) { starts_.resize(groups + 1); },
      [&](std::uint64_t i, std::uint64_t group) { starts_[group] = static_cast<Index>(i); });
  starts_.back() = count;
}

}  // namespace sluice
