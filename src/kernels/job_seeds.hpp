#pragma once

#include "device/device_csr.hpp"
#include "kernels/batch.hpp"

namespace sluice {

/// By job, its seeds in this shard.
struct JobSeeds : DeviceCsr<Seed> {};

}  // namespace sluice
