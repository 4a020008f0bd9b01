#include "kernels/scratch.hpp"

#include "device/loops.hpp"
#include "kernels/frontier.hpp"

namespace sluice {
namespace {

/// Calls `visit(array, label, length)` for each of the arrays that have a stretch for each worker.
template <class Visit>
void for_each_array(Scratch& scratch, const ScratchSizes& sizes, Visit visit) {
  const std::uint64_t blocks = divide_up(sizes.rows, word_bits);
  const std::uint64_t step = sizes.for_teams ? Scratch::blocks_per_step * word_bits : 0;
  visit(scratch.directory, "sluice::frontier::directory", blocks);
  visit(scratch.agenda, "sluice::frontier::agenda", BitTree::words_for(blocks));
  visit(scratch.marks, "sluice::frontier::marks", BitTree::words_for(sizes.members));
  visit(scratch.free_pages, "sluice::frontier::free_pages", sizes.pages);
  visit(scratch.open_pages, "sluice::frontier::open_pages", sizes.pages);
  visit(scratch.pages, "sluice::frontier::pages", sizes.pages);
  visit(scratch.cells, "sluice::frontier::cells", sizes.pages * word_bits);
  visit(scratch.sets, "sluice::frontier::sets", sizes.sets);
  visit(scratch.tallies, "sluice::frontier::tallies", sizes.sets);
  visit(scratch.reached, "sluice::frontier::reached", sizes.members > 0 ? Scratch::window : 0);
  visit(scratch.listed_rows, "sluice::frontier::listed_rows", step);
  visit(scratch.wide_rows, "sluice::frontier::wide_rows", step);
}

template <class Item>
void allocate_for(std::size_t workers, PerWorker<Item>& array, const char* label,
                  std::size_t length) {
  array = {allocate<Item>(label, checked_product(workers, length)), length};
}

}  // namespace

double scratch_bytes(const ScratchSizes& sizes) {
  double bytes = sizeof(WorkerState);
  Scratch empty;
  for_each_array(empty, sizes, [&](const auto& array, const char* /*label*/, std::uint64_t length) {
    bytes += sizeof(*array.all.data()) * static_cast<double>(length);
  });
  return bytes;
}

Scratch::Scratch(std::size_t workers, const ScratchSizes& sizes)
    : states(allocate<WorkerState>("sluice::frontier::states", workers)), members(sizes.members) {
  checked_index(2 * sizes.sets, "halves of sets of queries");
  for_each_array(*this, sizes, [&](auto& array, const char* label, std::uint64_t length) {
    allocate_for(workers, array, label, length);
  });
  clear();
}

void Scratch::clear() const {
  const char* const label = "sluice::frontier::clear";
  fill(label, directory.all, no_index);
  fill(label, agenda.all, Word{0});
  fill(label, marks.all, Word{0});
  fill(label, pages.all, Page{});
  fill(label, cells.all, Cell{0, no_index});
  const Scratch scratch = *this;
  for_each(
      label, free_pages.all.size(), KOKKOS_LAMBDA(Index i) {
        scratch.free_pages.all(i) = static_cast<Index>(i % scratch.free_pages.length);
      });
  for_each(
      label, states.size(), KOKKOS_LAMBDA(Index worker) {
        scratch.states(worker) = {};
        scratch.states(worker).taken_pages = Frontier::spare_page + 1;
        scratch.sets.of(worker)[Frontier::no_lanes] = {};
      });
}

}  // namespace sluice
