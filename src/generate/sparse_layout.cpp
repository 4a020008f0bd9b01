#include "generate/sparse_layout.hpp"

#include <algorithm>
#include <array>

namespace sluice {
namespace {

constexpr std::uint64_t most_module_edges = 262144;
constexpr std::uint64_t vertices_per_100_edges = 78;
constexpr std::uint64_t slots_per_run = 3;
constexpr std::uint64_t least_slots_per_entry = 5;

struct SizeClass {
  std::uint64_t procedures, slots;
};

/// Most procedures are small, and most vertices lie in a few large ones. One more procedure takes
/// the slots that remain, which in a full module makes it the largest.
constexpr std::array<SizeClass, 7> size_classes{
    {{20, 60}, {24, 190}, {12, 700}, {8, 2200}, {5, 6000}, {2, 15000}, {2, 25000}}};

/// How many variables the procedures take, in turn.
constexpr std::array<std::uint64_t, 7> widths{20, 20, 9, 20, 5, 20, 14};

}  // namespace

SparseLayout::SparseLayout(std::uint64_t edges)
    : ModuleLayout(edges, most_module_edges, vertices_per_100_edges) {
  Slot next = 0;
  for (const auto [count, size] : size_classes) {
    // Each leaves as many slots as it takes, so that the last procedure is never a small one.
    for (std::uint64_t made = 0; made < count && next + 2 * size <= slots(); ++made, next += size) {
      add_procedure({next, next + size});
    }
  }
  add_procedure({next, slots()});
}

/// A procedure's vertices have adjacent numbers, so only calls and returns span much of the graph.
void SparseLayout::add_procedure(Range all) {
  const std::uint64_t entries = std::clamp<std::uint64_t>(
      all.size() / least_slots_per_entry, 1, widths[procedures_.size() % widths.size()]);
  const Range body{all.begin + entries, all.end - entries / 2};
  procedures_.push_back(
      {.entries = {all.begin, body.begin}, .exits = {body.end, all.end}, .body = body});
  number(all, all.begin, slots(), slots_per_run);
}

}  // namespace sluice
