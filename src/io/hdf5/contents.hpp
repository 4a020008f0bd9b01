// What a file really holds, whatever its reader expects.
#pragma once

#include <map>
#include <string>

#include "io/hdf5/file.hpp"

namespace sluice::hdf5 {

inline constexpr const char* group_kind = "a group";

/// Every link below the root, by its path: `group_kind`, the name of a dataset's type, or words for
/// anything else. Two types have the same name only if every reader sees the same values in them.
std::map<std::string, std::string> list_contents(const File& file);

std::string name_of_type(hid_t type);

}  // namespace sluice::hdf5
