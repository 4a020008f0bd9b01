#!/usr/bin/env bash
# Builds Sluice and packs it with its tests, mpirun and their libraries, for a node that has no MPI
# or HDF5. Writes build/sluice-BACKEND.tar.xz; on the node, unpack it and run sluice-BACKEND/check.sh.
#   jobs/pack.sh cuda|openmp
# Run it on Debian 12. The node needs glibc 2.36 or later and, for cuda, NVIDIA's driver.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

backend=${1:?usage: pack.sh cuda|openmp}
size_limit=$((50 << 20))

cmake/debian/install-packages.sh build test
for preset in openmp "$backend"; do
  targets=(sluice)
  [[ $preset != "$backend" ]] || targets+=(test_solver test_passes)
  cmake/debian/build-kokkos.sh "$preset"
  cmake --preset "$preset" --log-level=WARNING -DSLUICE_BUILD_TESTS=ON
  cmake --build --preset "$preset" --target "${targets[@]}" --parallel "$(nproc)"
done
built=build
[[ $backend == openmp ]] || built=build-$backend

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pack=$work/sluice-$backend
mkdir -p "$pack"/{bin,lib/openmpi,lib/pmix,share,problem}
cp "$built/sluice" "$built/tests/solver/test_solver" "$built/tests/passes/test_passes" "$pack/bin"
cp build/sluice "$pack/bin/sluice-cpu"
cp --dereference "$(command -v mpirun.openmpi)" "$pack/bin/mpirun"
cp jobs/check-node.sh "$pack/check.sh"
strip "$pack"/bin/*

# Open MPI loads most of itself as plug-ins. Those for networks and batch systems stay behind.
libraries=/usr/lib/$(g++ -print-multiarch)
for plugin in "$libraries"/openmpi/lib/openmpi3/mca_*.so; do
  [[ $plugin =~ _(ofi|openib|psm2?|ucx|uct|usnic|slurm|rsh|romio[0-9]*)\.so$ ]] ||
    cp "$plugin" "$pack/lib/openmpi"
done
cp "$libraries"/pmix2/lib/pmix/*.so "$pack/lib/pmix"
cp --recursive --dereference /usr/share/openmpi "$pack/share"

# All that those need, but for the C library and the GPU's driver, which must be the node's own.
ldd "$pack"/bin/* "$pack"/lib/*/*.so | awk '$2 == "=>" && $3 ~ /^\// { print $3 }' | sort -u |
  grep -Ev '/(libc|libm|libdl|librt|libpthread|libresolv|libcuda)\.so' |
  xargs cp --dereference --target-directory "$pack/lib"

problem=$pack/problem
build/sluice generate --quiet --edges 200000 -o "$problem/graph.h5" \
  --queries "$problem/queries.tsv" --weights "$problem/weights.tsv"
cut --fields 2 "$problem/queries.tsv" >"$problem/sinks.tsv"
build/sluice solve --quiet "$problem/graph.h5" --queries "$problem/queries.tsv" \
  --weights "$problem/weights.tsv" --sinks "$problem/sinks.tsv" -o "$work/result.h5"
cp "$work/result.h5.run.json" "$problem/expected.json"

archive=build/sluice-$backend.tar.xz
XZ_OPT="-2 -T0" tar --create --xz --file "$archive" --directory "$work" "sluice-$backend"
size=$(stat --format %s "$archive")
echo "Wrote $archive, $((size >> 20)) MiB."
((size < size_limit)) || { echo "That is over the limit of $((size_limit >> 20)) MiB." >&2 && exit 1; }
