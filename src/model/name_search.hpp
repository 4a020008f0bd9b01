// Looking names up in a list that is distinct and in vertex order.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sluice/names.hpp"

namespace sluice {

/// The number of `sorted` names that come before `name`.
std::size_t count_before(const Names& sorted, std::string_view name);

/// For each of `wanted`, `first_id` plus its place in `sorted`, or `no_vertex`. It uses all
/// threads.
std::vector<std::uint64_t> find_names(const Names& sorted, std::uint64_t first_id,
                                      const Names& wanted);

}  // namespace sluice
