// Owned GraphBLAS objects, and checked calls.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

extern "C" {
#include <GraphBLAS.h>
}

namespace graphblas {

inline void check(GrB_Info status, int line = __builtin_LINE()) {
  if (status == GrB_SUCCESS) return;
  throw std::runtime_error("the GraphBLAS call on line " + std::to_string(line) +
                           " failed with status " + std::to_string(status));
}

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;
using Matrix = Owned<GrB_Matrix>;
using Vector = Owned<GrB_Vector>;

inline Matrix new_matrix(GrB_Index rows, GrB_Index columns) {
  GrB_Matrix matrix = nullptr;
  check(GrB_Matrix_new(&matrix, GrB_BOOL, rows, columns));
  return {matrix, [](GrB_Matrix owned) { GrB_Matrix_free(&owned); }};
}

inline Vector new_vector(GrB_Index size) {
  GrB_Vector vector = nullptr;
  check(GrB_Vector_new(&vector, GrB_INT64, size));
  return {vector, [](GrB_Vector owned) { GrB_Vector_free(&owned); }};
}

inline Owned<GrB_Scalar> true_scalar() {
  GrB_Scalar scalar = nullptr;
  check(GrB_Scalar_new(&scalar, GrB_BOOL));
  Owned<GrB_Scalar> result(scalar, [](GrB_Scalar owned) { GrB_Scalar_free(&owned); });
  check(GrB_Scalar_setElement_BOOL(scalar, true));
  return result;
}

}  // namespace graphblas
