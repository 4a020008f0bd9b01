#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "parallel/blocks.hpp"
#include "sluice/communicator.hpp"
#include "sluice/names.hpp"

namespace sluice {

/// Distinct names in vertex order, of which each rank holds one stretch. A name's id is its place
/// in that order. The constructor and the look-ups are collective.
class NameTable {
 public:
  /// `own` is this rank's stretch, already in order.
  NameTable(Communicator ranks, Names own);

  const Communicator& ranks() const { return ranks_; }
  const Blocks& blocks() const { return blocks_; }
  std::uint64_t size() const { return blocks_.total(); }
  Range own_ids() const { return blocks_.of(ranks_.rank()); }
  const Names& own_names() const { return *own_; }
  const std::shared_ptr<const Names>& shared_names() const { return own_; }

  /// An unknown name gives `no_vertex`.
  std::vector<std::uint64_t> find(const Names& names) const;
  Names names_of(std::span<const std::uint64_t> ids) const;
  /// The same for ids of this rank; not collective.
  Names names_here(std::span<const std::uint64_t> ids) const;

 private:
  std::vector<std::uint64_t> find_here(const Names& names) const;

  Communicator ranks_;
  std::shared_ptr<const Names> own_;
  Blocks blocks_;
  Names firsts_;              // the first name of each rank that has any
  std::vector<int> holders_;  // those ranks
};

}  // namespace sluice
