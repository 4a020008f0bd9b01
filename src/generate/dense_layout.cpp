#include "generate/dense_layout.hpp"

#include <array>

namespace sluice {
namespace {

constexpr std::uint64_t most_module_edges = 16384;
constexpr std::uint64_t vertices_per_100_edges = 69;
constexpr std::uint64_t slots_per_run = 6;

// Shares of a module's vertices, in percent. The temporaries have the rest.
constexpr std::uint64_t interface_share = 9;
constexpr std::uint64_t main_share = 4;
constexpr std::uint64_t body_share = 34;

/// How many variables the procedures take, in turn. A global that a procedure uses is one of them.
constexpr std::array<std::uint64_t, 16> widths{6, 12, 2, 24, 9, 1, 16, 3, 4, 48, 2, 8, 20, 1, 5, 1};

}  // namespace

DenseLayout::DenseLayout(std::uint64_t edges)
    : ModuleLayout(edges, most_module_edges, vertices_per_100_edges) {
  Slot next = 0;
  const auto take = [&next](std::uint64_t count) {
    next += count;
    return Range{next - count, next};
  };

  std::uint64_t all_entries = 0;
  while (true) {
    const std::uint64_t entries = widths[procedures_.size() % widths.size()];
    const std::uint64_t exits = (entries + 1) / 2;
    if (next + entries + exits > slots() * interface_share / 100) break;
    procedures_.push_back({.entries = take(entries), .exits = take(exits), .body = {}});
    all_entries += entries;
  }
  main_ = take(slots() * main_share / 100);
  for (Procedure& procedure : procedures_) {
    procedure.body = take(slots() * body_share / 100 * procedure.entries.size() / all_entries);
  }
  bodies_ = {main_.begin, next};
  temporaries_ = take(slots() - next);
  number_sections();
}

/// Front ends number one kind of vertex after another, so a section of all the modules comes before
/// the next section of any, and an edge between sections spans much of the graph.
void DenseLayout::number_sections() {
  VertexId first = 0;
  for (const Range section : {Range{0, bodies_.begin}, temporaries_, bodies_}) {
    number(section, first, section.size(), slots_per_run);
    first += section.size() * modules();
  }
}

}  // namespace sluice
