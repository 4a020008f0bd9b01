#pragma once

#include "sluice/communicator.hpp"

namespace sluice::test {

/// The ranks that run this test program. Every test runs on all of them, so a test that fails on
/// one rank must still make the same collective calls: use EXPECT there, not ASSERT.
const Communicator& world();

}  // namespace sluice::test
