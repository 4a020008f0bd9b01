// Between a test's plain values and the kernels' arrays.
#pragma once

#include <vector>

#include <gtest/gtest.h>

#include "device/device_csr.hpp"
#include "graph/csr.hpp"
#include "harness/grain.hpp"
#include "harness/world.hpp"
#include "parallel/agreement.hpp"
#include "passes/plain_graphs.hpp"

namespace sluice::test {

/// Calls `check()` with work shared out as on a CPU, and then as on a GPU.
template <class Check>
void in_each_grain(Check check) {
  for (const Grain* const forced : {&cpu_grain, &gpu_grain}) {
    // A GPU's threads have no room for a CPU's lists of work.
    if (!device_is_host && forced == &cpu_grain) continue;
    SCOPED_TRACE(forced == &cpu_grain ? "a CPU's grain" : "a GPU's grain");
    const UseGrain use(forced);
    check();
  }
}

/// The same on this rank alone, and then in a crew of all the ranks.
template <class Check>
void in_each_grain_and_crew(Check check) {
  in_each_grain(check);
  if (!device_is_host || world().size() == 1) return;
  SCOPED_TRACE("in a crew");
  const Crew crew = together(world(), [] { return Crew(world()); });
  crew.together([&] { in_each_grain(check); });
}

inline DeviceArray<Index> to_device(const std::vector<Index>& items) {
  return upload("test::items", items);
}

inline DeviceCsr<> to_device(const Rows& rows) {
  Csr<> csr;
  for (const std::vector<Index>& row : rows) {
    csr.items.insert(csr.items.end(), row.begin(), row.end());
    csr.end_row();
  }
  return {to_device(csr.starts), to_device(csr.items)};
}

inline std::vector<Index> to_host(const DeviceArray<Index>& array) {
  const Buffer<Index> items = download(array);
  return {items.begin(), items.end()};
}

inline Rows to_host(const DeviceCsr<>& csr) {
  const Csr<> copy{to_host(csr.starts), to_host(csr.items)};
  Rows rows(copy.rows());
  for (Index row = 0; row < copy.rows(); ++row) {
    rows[row].assign(copy.row(row).begin(), copy.row(row).end());
  }
  return rows;
}

}  // namespace sluice::test
