#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "sluice/runtime.hpp"

namespace {
const sluice::Launch* running = nullptr;
}

const sluice::Communicator& sluice::test::world() { return running->world(); }

int main(int argc, char** argv) {
  const sluice::Launch launch;
  running = &launch;
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
