#pragma once

/// Compiles a kernel's body for AVX-512 and AVX2 as well; the loader picks what the CPU has. The
/// bits are the same, since nothing is fused or reordered. ThreadSanitizer would crash in the
/// loader.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__CUDACC__) && !defined(__AVX512F__) && \
    !defined(__SANITIZE_THREAD__)
#define SLUICE_WIDEST_VECTORS __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define SLUICE_WIDEST_VECTORS
#endif
