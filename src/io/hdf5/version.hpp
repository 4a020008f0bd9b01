#pragma once

#include <string>

namespace sluice::hdf5 {

/// Of the library that is running, such as "1.10.8".
std::string version();

}  // namespace sluice::hdf5
