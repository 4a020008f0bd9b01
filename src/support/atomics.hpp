// Atomic operations for kernels, on 32-bit and 64-bit unsigned numbers.
//
// On the host they are sequentially consistent. On a GPU they are relaxed, so code that orders
// other accesses around one calls fence(). Kokkos's own are wrapped for two reasons: some versions
// turn an operation on `unsigned long` into a compare-and-swap loop, and others do so with a load.
#pragma once

#include <functional>
#include <type_traits>

#include <Kokkos_Core.hpp>

#include "sluice/detail/host_device.hpp"

namespace sluice::atomic {

template <class Number>
using Operand = std::type_identity_t<Number>;

#ifdef SLUICE_DEVICE_PASS

template <class Number>
using Native = std::conditional_t<sizeof(Number) == 8, unsigned long long, unsigned int>;
#define SLUICE_ATOMIC_UPDATE(on_gpu, on_host) \
  return Kokkos::on_gpu(reinterpret_cast<Native<Number>*>(&target), Native<Number>(value))

#ifdef __SYCL_DEVICE_ONLY__
template <class Number>
using Relaxed = sycl::atomic_ref<Number, sycl::memory_order::relaxed, sycl::memory_scope::device>;
#endif

#else

#define SLUICE_ATOMIC_UPDATE(on_gpu, on_host) return on_host(&target, value, __ATOMIC_SEQ_CST)

/// x86 needs this loop for an OR or an AND that returns what it found. It is written out because
/// GCC 12 miscompiles its own when the result takes the operand's register: it stores the old
/// value.
template <class Combine, class Number>
Number fetch_with(Number* target, Number value, int order) {
  Number seen = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(target, &seen, Combine()(seen, value), true, order,
                                      __ATOMIC_RELAXED)) {
  }
  return seen;
}

#endif

// Each update returns the value that it found.

template <class Number>
KOKKOS_INLINE_FUNCTION Number add(Number& target, Operand<Number> value) {
  SLUICE_ATOMIC_UPDATE(atomic_fetch_add, __atomic_fetch_add);
}

template <class Number>
KOKKOS_INLINE_FUNCTION Number set_bits(Number& target, Operand<Number> value) {
  SLUICE_ATOMIC_UPDATE(atomic_fetch_or, fetch_with<std::bit_or<>>);
}

template <class Number>
KOKKOS_INLINE_FUNCTION Number keep_bits(Number& target, Operand<Number> value) {
  SLUICE_ATOMIC_UPDATE(atomic_fetch_and, fetch_with<std::bit_and<>>);
}

template <class Number>
KOKKOS_INLINE_FUNCTION Number exchange(Number& target, Operand<Number> value) {
  SLUICE_ATOMIC_UPDATE(atomic_exchange, __atomic_exchange_n);
}

#undef SLUICE_ATOMIC_UPDATE

/// Stores `value` if the target is `expected`. With CUDA the register's name marks the instruction
/// as meant, for .ci/check_ptx.py.
template <class Number>
KOKKOS_INLINE_FUNCTION Number replace(Number& target, Operand<Number> expected,
                                      Operand<Number> value) {
#if defined(__CUDA_ARCH__)
#define SLUICE_MARKED_CAS(type, kind)                        \
  asm volatile("{ .reg " type " sluice_found; atom.cas" type \
               " sluice_found, [%1], %2, %3;"                \
               " mov" type " %0, sluice_found; }"            \
               : "=" kind(found)                             \
               : "l"(&target), kind(expected), kind(value)   \
               : "memory")
  Number found;
  if constexpr (sizeof(Number) == 8) {
    SLUICE_MARKED_CAS(".b64", "l");
  } else {
    SLUICE_MARKED_CAS(".b32", "r");
  }
  return found;
#undef SLUICE_MARKED_CAS
#elif defined(SLUICE_DEVICE_PASS)
  return Kokkos::atomic_compare_exchange(reinterpret_cast<Native<Number>*>(&target),
                                         Native<Number>(expected), Native<Number>(value));
#else
  __atomic_compare_exchange_n(&target, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
#endif
}

/// Reads a value that other threads of the same kernel change.
template <class Number>
KOKKOS_INLINE_FUNCTION Number load(const Number& source) {
#if defined(__CUDA_ARCH__)
  return *static_cast<const volatile Number*>(&source);
#elif defined(__SYCL_DEVICE_ONLY__)
  return Relaxed<Number>(const_cast<Number&>(source)).load();
#elif defined(SLUICE_DEVICE_PASS)
  return __atomic_load_n(&source, __ATOMIC_RELAXED);
#else
  return __atomic_load_n(&source, __ATOMIC_SEQ_CST);
#endif
}

/// Writes a value that other threads may be reading, and orders nothing.
template <class Number>
KOKKOS_INLINE_FUNCTION void store(Number& target, Operand<Number> value) {
#if defined(__CUDA_ARCH__)
  *static_cast<volatile Number*>(&target) = value;
#elif defined(__SYCL_DEVICE_ONLY__)
  Relaxed<Number>(target).store(value);
#else
  __atomic_store_n(&target, value, __ATOMIC_RELAXED);
#endif
}

/// Makes the target at least `value`. It writes only if it must.
template <class Number>
KOKKOS_INLINE_FUNCTION void raise(Number& target, Operand<Number> value) {
#ifdef SLUICE_DEVICE_PASS
  if (load(target) < value) {
    Kokkos::atomic_fetch_max(reinterpret_cast<Native<Number>*>(&target), Native<Number>(value));
  }
#else
  for (Number seen = load(target); seen < value;) seen = replace(target, seen, value);
#endif
}

/// Keeps this thread's accesses on their side of an atomic operation next to it.
KOKKOS_INLINE_FUNCTION void fence() {
#ifdef SLUICE_DEVICE_PASS
  Kokkos::memory_fence();
#endif
}

}  // namespace sluice::atomic
