#include "frontend/analysis/targets.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

namespace sluice::frontend {
namespace {

/// Where the struct of layout `wanted` starts that holds `offset` of `whole`, if there is one. It
/// starts earlier than `offset` when a program steps back from a member to its container.
std::optional<std::uint64_t> find_struct(const TypeLayouts& layouts, Index whole, Index wanted,
                                         std::uint64_t offset) {
  if (whole == wanted) return 0;
  for (const auto& [start, member] : layouts[whole].members) {
    if (member == wanted && start <= offset && offset - start < layouts[wanted].size) return start;
  }
  return std::nullopt;
}

/// Whether two structs have the same fields, up to the one at `offset`.
bool start_alike(const TypeLayout& first, const TypeLayout& second, std::uint64_t offset) {
  const std::size_t count = second.leaf_at(offset) + 1;
  return count <= first.leaves.size() &&
         std::equal(second.leaves.begin(), second.leaves.begin() + count, first.leaves.begin(),
                    [](const Leaf& a, const Leaf& b) {
                      return a.offset == b.offset && a.is_pointer == b.is_pointer;
                    });
}

}  // namespace

Index Targets::add_object(const Object& object) {
  objects_.push_back(&object);
  return number({object_count() - 1, object.layout, 0, false});
}

Index Targets::number(const Target& target) {
  const auto [entry, is_new] =
      numbers_.try_emplace(target, checked_index(targets_.size(), "targets"));
  if (is_new) targets_.push_back(target);
  return entry->second;
}

Index Targets::shifted(Index target) {
  Target moved = targets_[target];
  if (moved.is_shifted || object(moved.object).kind == Object::Kind::function) return target;
  moved.is_shifted = true;
  return number(moved);
}

Index Targets::widened(Index target) {
  Target wide = targets_[target];
  wide.is_wide = wide.view != no_index && layouts_[wide.view].leaves[wide.leaf].is_buffer;
  return number(wide);
}

Index Targets::unshifted(Index target) {
  const Target at = targets_[target];
  return at.is_shifted || at.is_wide ? number({at.object, at.view, at.leaf, false}) : target;
}

Index Targets::in_view(Target target, Index view, std::uint64_t offset) {
  if (object(target.object).layout == no_index) {
    for (const auto& [start, member] : layouts_[view].members) {
      if (start == 0 && offset < layouts_[member].size) view = member;
    }
  }
  target.view = view;
  target.is_wide = false;
  target.leaf = Index(layouts_[view].leaf_at(offset));
  return number(target);
}

Index Targets::field(Index target, Index layout, std::uint64_t offset) {
  const Target at = targets_[target];
  if (object(at.object).kind == Object::Kind::function) return no_index;
  if (at.view == no_index) return in_view(at, layout, offset);

  const Leaf& leaf = layouts_[at.view].leaves[at.leaf];
  if (const auto start = find_struct(layouts_, at.view, layout, leaf.offset)) {
    return in_view(at, at.view, *start + offset);
  }
  if (leaf.is_buffer && layouts_[layout].size <= leaf.size) return shifted(target);
  if (object(at.object).layout == no_index) return in_view(at, layout, offset);
  const TypeLayout& whole = layouts_[at.view];
  const bool may_be_cast = leaf.is_in_union || layouts_[layout].is_disguise || whole.is_disguise ||
                           (at.leaf == 0 && start_alike(whole, layouts_[layout], offset));
  if (!may_be_cast || leaf.offset + offset >= whole.size) return no_index;
  return in_view(at, at.view, leaf.offset + offset);
}

std::string Targets::name(Index target) const {
  const Target& at = targets_[target];
  const Object& whole = object(at.object);
  if (at.leaf < whole.fields.size()) return whole.name + whole.fields[at.leaf];
  if (at.view == no_index || layouts_[at.view].leaves.size() == 1) return whole.name;
  return fmt::format("the field at byte {} of {}", layouts_[at.view].leaves[at.leaf].offset,
                     whole.name);
}

}  // namespace sluice::frontend
