// Kokkos still starts a few OpenMP regions of its own, as when it frees a view of structs. The
// linker sends them through here, to tell ThreadSanitizer that a region comes between the code
// around it.
#include <sanitizer/tsan_interface.h>

using Body = void (*)(void*);

extern "C" void __real_GOMP_parallel(Body body, void* data, unsigned threads, unsigned flags);

extern "C" void __wrap_GOMP_parallel(Body body, void* data, unsigned threads, unsigned flags) {
  static char start, end;
  struct Region {
    Body body;
    void* data;
  } region{body, data};
  const Body ordered = [](void* shared) {
    __tsan_acquire(&start);
    const Region& own = *static_cast<Region*>(shared);
    own.body(own.data);
    __tsan_release(&end);
  };
  __tsan_release(&start);
  __real_GOMP_parallel(ordered, &region, threads, flags);
  __tsan_acquire(&end);
}
