// Linking this into a test program starts Kokkos with the threads of the test's layout, for the
// layers that lie below Backend.
#include <cstdlib>

#include <gtest/gtest.h>

#include "support/kokkos.hpp"

namespace sluice::test {
namespace {

const char* threads_asked() {
  const char* variable = std::getenv("OMP_NUM_THREADS");
  return variable == nullptr ? "1" : variable;
}

class RunningKokkos : public testing::Environment {
  void SetUp() override { start_kokkos(std::atoi(threads_asked()), 0); }
  void TearDown() override { Kokkos::finalize(); }
};

[[maybe_unused]] const auto* const kokkos = testing::AddGlobalTestEnvironment(new RunningKokkos);

}  // namespace
}  // namespace sluice::test
