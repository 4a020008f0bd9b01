#!/usr/bin/env bash
# Installs the Debian 12 packages that a task needs, and asks for root only if one is missing.
#   cmake/debian/install-packages.sh build [llvm] [python] [test] [lint] [fuzz] [slurm] [package] [npm]
set -euo pipefail

declare -A groups=(
  [build]="g++ cmake ninja-build ccache libopenmpi-dev openmpi-bin libhdf5-dev libcli11-dev
           libfmt-dev nlohmann-json3-dev libssl-dev zlib1g-dev libutfcpp-dev libmetis-dev
           libarchive-dev"
  [llvm]="llvm-19-dev clang-19 libcereal-dev"
  [python]="pybind11-dev python3-dev python3-pandas python3-scipy python3-networkx python3-mpi4py
            python3-matplotlib python3-venv"
  [test]="libgtest-dev libgmock-dev python3 python3-h5py python3-numpy python3-pytest
          libgraphblas-dev libmpfr-dev python3-jsonschema python3-matplotlib python3-psutil time
          zstd libhdf5-openmpi-103-1 clang-14"
  [lint]="git clang-format clang-tidy libomp-14-dev shellcheck flake8 mypy rsync"
  [fuzz]="clang libclang-rt-14-dev"
  [slurm]="slurmctld slurmd slurm-client munge"
  [package]="dpkg-dev file git man-db"
  [npm]="npm"
)

missing=()
for group in "$@"; do
  for package in ${groups[$group]:?"unknown group; the groups are ${!groups[*]}"}; do
    status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $status == installed ]] || missing+=("$package")
  done
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update --quiet
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install --yes --quiet --no-install-recommends "${missing[@]}"

# Debian starts a package's daemon and enables it at boot. The tests run private ones instead.
for package in "${missing[@]}"; do
  [[ $package =~ ^(slurmctld|slurmd|munge)$ ]] || continue
  "${as_root[@]}" invoke-rc.d --quiet "$package" stop
  "${as_root[@]}" update-rc.d "$package" disable
done
