#include "frontend/lower/layout.hpp"

#include <algorithm>

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace sluice::frontend {
namespace {

constexpr std::uint64_t unknown_size = std::uint64_t{1} << 62;

}  // namespace

std::size_t TypeLayout::leaf_at(std::uint64_t offset) const {
  const auto after = std::partition_point(leaves.begin() + 1, leaves.end(),
                                          [&](const Leaf& leaf) { return leaf.offset <= offset; });
  return after - leaves.begin() - 1;
}

TypeLayouts::TypeLayouts(const llvm::DataLayout& target) : target_(target) {
  intern(
      {unknown_size, {{.offset = 0, .size = unknown_size, .is_buffer = true}}, false, false, {}});
}

Index TypeLayouts::of(llvm::Type* type) {
  if (const auto known = of_type_.find(type); known != of_type_.end()) return known->second;
  return of_type_[type] = type->isSized() ? intern(describe(type)) : text;
}

TypeLayout TypeLayouts::describe(llvm::Type* type) {
  TypeLayout layout;
  layout.size = target_.getTypeAllocSize(type).getKnownMinSize();
  if (auto* const fields = llvm::dyn_cast<llvm::StructType>(type)) {
    layout.is_struct = true;
    layout.is_disguise = fields->isLiteral();
    for (unsigned i = 0; i < fields->getNumElements(); ++i) {
      add_member(layout, target_.getStructLayout(fields)->getElementOffset(i),
                 fields->getElementType(i), false);
    }
    const bool is_union = fields->hasName() && fields->getName().startswith("union.");
    for (Leaf& leaf : layout.leaves) leaf.is_in_union |= is_union;
  } else if (type->isArrayTy()) {
    llvm::Type* const element = type->getArrayElementType();
    if (element->isAggregateType() || element->isPointerTy()) {
      add_member(layout, 0, element, true);
      layout.is_disguise = (*this)[of(element)].is_disguise;
    } else {  // a struct may end with an array that is declared too short
      const std::uint64_t size = type->getArrayNumElements() > 1 ? layout.size : unknown_size;
      layout.leaves.push_back({.offset = 0, .size = size, .is_buffer = true});
    }
  }
  if (layout.leaves.empty()) layout.leaves.push_back({0, layout.size, type->isPtrOrPtrVectorTy()});
  return layout;
}

void TypeLayouts::add_member(TypeLayout& whole, std::uint64_t offset, llvm::Type* type,
                             bool is_repeated) {
  const Index number = of(type);
  const TypeLayout& member = (*this)[number];
  if (member.is_struct) whole.members.emplace_back(offset, number);
  for (const auto& [inner, layout] : member.members)
    whole.members.emplace_back(offset + inner, layout);
  for (Leaf leaf : member.leaves) {
    leaf.offset += offset;
    leaf.is_repeated |= is_repeated;
    whole.leaves.push_back(leaf);
  }
}

Index TypeLayouts::intern(TypeLayout layout) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(layout), Index(layouts_.size()));
  if (is_new) layouts_.push_back(&entry->first);
  return entry->second;
}

}  // namespace sluice::frontend
