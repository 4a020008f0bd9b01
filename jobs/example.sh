#!/usr/bin/env bash
# Sets up a Debian 12 machine, builds build/sluice, and solves inputs/login on 1 and on 3 ranks.
#   jobs/example.sh
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

cmake/debian/install-packages.sh build llvm
cmake/debian/build-kokkos.sh openmp
cmake --preset openmp --log-level=WARNING -DSLUICE_FRONTEND=ON
cmake --build --preset openmp --target sluice sluice-extract --parallel "$(nproc)"

results=build/example
mkdir -p "$results"
problem=(inputs/login/graph.tsv --sinks inputs/login/sinks.tsv
  --barriers inputs/login/barriers.tsv --weights inputs/login/weights.tsv)

run() {
  printf '\n$ %s\n' "$*"
  "$@"
}

# Open MPI asks for consent to run as root, and to start more ranks than there are cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
run build/sluice solve "${problem[@]}" -o "$results/1-rank.h5"
run mpirun --oversubscribe -n 3 build/sluice solve "${problem[@]}" -o "$results/3-ranks.h5"
run build/sluice show "$results/3-ranks.h5"
run build/sluice show "$results/3-ranks.h5" --format tsv

run sha256sum "$results/1-rank.h5" "$results/3-ranks.h5"
cmp "$results/1-rank.h5" "$results/3-ranks.h5"
echo "The results of 1 and 3 ranks are the same, byte for byte."
