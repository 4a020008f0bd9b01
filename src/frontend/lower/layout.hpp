#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "support/checked.hpp"

namespace llvm {
class DataLayout;
class Type;
}  // namespace llvm

namespace sluice::frontend {

/// A part of a type that the analysis does not divide. An array's first element stands for all.
struct Leaf {
  std::uint64_t offset, size;
  bool is_pointer = false;
  bool is_buffer = false;    ///< an array of numbers, whose `size` is that of them all
  bool is_repeated = false;  ///< stands for several, being in an array of structs or pointers
  bool is_in_union = false;

  auto operator<=>(const Leaf&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// What the analysis knows of a type. Types that are laid out alike are the same to it, whatever
/// the linker has made of their names.
struct TypeLayout {
  std::uint64_t size = 0;
  std::vector<Leaf> leaves;  ///< ascending; never empty
  bool is_struct = false;
  /// Clang made it up to stand for another struct: for a call, or to suit a global's initialiser.
  bool is_disguise = false;
  /// (offset, layout) of the structs within it at any depth, each before those within itself.
  std::vector<std::pair<std::uint64_t, Index>> members;

  /// The index of the last leaf that starts no later than `offset`.
  std::size_t leaf_at(std::uint64_t offset) const;
  auto operator<=>(const TypeLayout&) const = default;  // NOLINT(modernize-use-nullptr)
};

class TypeLayouts {
 public:
  /// One buffer of unknown size.
  static constexpr Index text = 0;

  explicit TypeLayouts(const llvm::DataLayout& target);

  Index of(llvm::Type* type);
  /// Lasts as long as this does.
  const TypeLayout& operator[](Index layout) const { return *layouts_[layout]; }

 private:
  TypeLayout describe(llvm::Type* type);
  void add_member(TypeLayout& whole, std::uint64_t offset, llvm::Type* type, bool is_repeated);
  Index intern(TypeLayout layout);

  const llvm::DataLayout& target_;
  std::map<TypeLayout, Index> numbers_;
  std::vector<const TypeLayout*> layouts_;
  std::unordered_map<llvm::Type*, Index> of_type_;
};

}  // namespace sluice::frontend
