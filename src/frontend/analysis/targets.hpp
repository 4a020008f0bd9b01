// Where pointers point.
//
// A variable's memory has its declared type, and a target in it is a leaf of that type. Heap memory
// has none, and one allocation site often serves many types. So it has a separate *view* for each
// struct that it is used as, and fields of different structs stay apart. A struct's first member
// keeps its own view, so casts to and from that member work.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/lower/program.hpp"

namespace sluice::frontend {

struct Target {
  Index object;
  Index view;  ///< a layout; none at the start of heap memory that has no type yet
  Index leaf;
  bool is_shifted;  ///< somewhere in an array, perhaps not at its start
  bool is_wide =
      false;  ///< at a buffer, but stands for the bytes of the struct that starts with it

  bool operator==(const Target&) const = default;
};

/// Numbers the objects and the targets in them.
class Targets {
 public:
  explicit Targets(const TypeLayouts& layouts) : layouts_(layouts) {}

  /// Returns the target at its start. The object must outlive this.
  Index add_object(const Object& object);
  Index object_count() const { return Index(objects_.size()); }
  const Object& object(Index number) const { return *objects_[number]; }

  Index size() const { return Index(targets_.size()); }
  const Target& operator[](Index target) const { return targets_[target]; }
  Index number(const Target& target);
  bool exists(const Target& target) const { return numbers_.contains(target); }

  /// The field at `offset` of a struct of `layout` there; none if no such struct can be there.
  Index field(Index target, Index layout, std::uint64_t offset);
  Index shifted(Index target);
  Index widened(Index target);
  /// Neither shifted nor wide.
  Index unshifted(Index target);

  std::string name(Index target) const;

 private:
  struct Hash {
    std::size_t operator()(const Target& it) const {
      return ((std::size_t{it.object} * 4099 + it.view) * 257 + it.leaf) * 4 +
             (it.is_shifted ? 1 : 0) + (it.is_wide ? 2 : 0);
    }
  };

  Index in_view(Target target, Index view, std::uint64_t offset);

  const TypeLayouts& layouts_;
  std::vector<const Object*> objects_;
  std::vector<Target> targets_;
  std::unordered_map<Target, Index, Hash> numbers_;
};

}  // namespace sluice::frontend
