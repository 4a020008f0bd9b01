#include <optional>

#include <gtest/gtest.h>

#include "harness/world.hpp"
#include "sluice/runtime.hpp"

namespace sluice::test {
namespace {

class RunningBackend : public testing::Environment {
  void SetUp() override { backend_.emplace(world()); }
  void TearDown() override { backend_.reset(); }
  std::optional<Backend> backend_;
};

[[maybe_unused]] const auto* const backend = testing::AddGlobalTestEnvironment(new RunningBackend);

}  // namespace
}  // namespace sluice::test
