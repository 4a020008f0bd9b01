#!/usr/bin/env bash
# Sets up a Debian 12 machine, builds everything and runs every test. Arguments go to ctest.
#   tests/run.sh [-R solver]
# Tests on public data skip unless SLUICE_GRAPHS and SLUICE_REFERENCE_SOLVER are set; see
# docs/building.md.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

cmake/debian/install-packages.sh build llvm test
cmake/debian/build-kokkos.sh openmp
cmake --preset openmp --log-level=WARNING -DSLUICE_BUILD_TESTS=ON -DSLUICE_FRONTEND=ON
cmake --build --preset openmp --parallel "$(nproc)"

for variable in SLUICE_GRAPHS SLUICE_REFERENCE_SOLVER; do
  [[ -n ${!variable:-} ]] || echo "$variable is not set: the tests that need it will skip."
done
ctest --preset openmp --parallel "$(nproc)" "$@"
