#!/usr/bin/env bash
# Builds Kokkos once into ~/.cache/sluice/kokkos-BACKEND, where the CMake presets look for it.
#   cmake/debian/build-kokkos.sh openmp|cuda
# Debian 12's binary package has the Serial back end only, so this builds its source package.
set -euo pipefail

backend=${1:?usage: build-kokkos.sh openmp|cuda}
prefix=$HOME/.cache/sluice/kokkos-$backend
recipe=$(sha256sum <"${BASH_SOURCE[0]}")
[[ $(cat "$prefix/recipe" 2>/dev/null) == "$recipe" ]] && exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Private source lists: the system's own mirrors serve the download, and its set-up stays as it is.
download_source() {
  mkdir -p lists/partial parts
  if [[ -f /etc/apt/sources.list ]]; then
    sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >parts/debian.list
  fi
  if [[ -f /etc/apt/sources.list.d/debian.sources ]]; then
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >parts/debian.sources
  fi
  local apt=(apt-get --quiet -oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$work/parts"
    "-oDir::State::Lists=$work/lists" -oDir::Cache::pkgcache= -oDir::Cache::srcpkgcache=
    "-oAPT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source --download-only trilinos
  mkdir source
  tar --extract --file trilinos_*.orig.tar.* --directory source --strip-components 3 \
    --wildcards '*/packages/kokkos/*'
}

# Kokkos 3.4.01 predates CUDA 13, Hopper and nvcc's C++20.
adapt_to_cuda_13() {
  sed -i 's/^#ifdef KOKKOS_ENABLE_CUDA$/#if 0/;T;:rest;n;b rest' \
    source/core/src/Cuda/Kokkos_Cuda_Half.hpp
  sed -i '/cudaMemPrefetchAsync/s/space.cuda_device(),/cudaMemLocation{cudaMemLocationTypeDevice, space.cuda_device()}, 0,/' \
    source/core/src/Cuda/Kokkos_CudaSpace.cpp
  sed -i -e 's/^default_arch="sm_35"/default_arch="sm_90"/' \
    -e 's/^  --std=c++17|-std=c++17)/  --std=c++17|-std=c++17|--std=c++20|-std=c++20)/' \
    source/bin/nvcc_wrapper
  sed -i -e '/^KOKKOS_ARCH_OPTION(AMPERE86/a KOKKOS_ARCH_OPTION(HOPPER90 GPU "NVIDIA Hopper CC 9.0")' \
    -e '/^CHECK_CUDA_ARCH(AMPERE86/a CHECK_CUDA_ARCH(HOPPER90 sm_90)' source/cmake/kokkos_arch.cmake
}

options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 -DCMAKE_POSITION_INDEPENDENT_CODE=ON
  "-DCMAKE_INSTALL_PREFIX=$prefix" -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_SERIAL=ON)
case $backend in
  openmp) ;;
  cuda)
    options+=("-DCMAKE_CXX_COMPILER=$work/source/bin/nvcc_wrapper" -DKokkos_ENABLE_CUDA=ON
      -DKokkos_ENABLE_CUDA_LAMBDA=ON -DKokkos_ENABLE_CUDA_CONSTEXPR=ON -DKokkos_ARCH_HOPPER90=ON)
    ;;
  *) echo "usage: build-kokkos.sh openmp|cuda" >&2 && exit 2 ;;
esac

build() {
  download_source
  [[ $backend != cuda ]] || adapt_to_cuda_13
  rm -rf "$prefix"
  cmake -S source -B build -G Ninja "${options[@]}"
  cmake --build build --target install
}

echo "Building Kokkos ($backend) in $prefix; this happens once"
exec 3>&2
set -o errtrace
trap 'cat "$work/log" >&3' ERR
build >log 2>&1
echo "$recipe" >"$prefix/recipe"
