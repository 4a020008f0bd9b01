#include "io/hdf5/handle.hpp"

#include <array>
#include <cerrno>

#include <fmt/format.h>

namespace sluice::hdf5 {

void throw_failure(const char* call) {
  const int error_number = errno;
  struct Cause {
    hid_t major = -1, minor = -1;
  } cause;
  const auto keep_innermost = [](unsigned depth, const H5E_error2_t* error, void* kept) {
    if (depth == 0) *static_cast<Cause*>(kept) = {error->maj_num, error->min_num};
    return herr_t{0};
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
  std::array<char, 128> reason{};
  H5Eget_msg(cause.minor, nullptr, reason.data(), reason.size());
  throw Failure(fmt::format("{}: {}", call, reason.data()),
                cause.major == H5E_IO ? error_number : 0);
}

void start_library() {
  // If a close fails, as on a full disk, HDF5 1.10 frees the object but keeps its identifier, and
  // crashes when it closes that again at exit. Handles leave it nothing else to do then.
  H5dont_atexit();
  check(H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr), "H5Eset_auto2");
}

Handle timeless(hid_t list_class) {
  Handle list(H5Pcreate(list_class), "H5Pcreate");
  check(H5Pset_obj_track_times(list, false), "H5Pset_obj_track_times");
  return list;
}

Handle string_type(std::size_t width) {
  Handle type(H5Tcopy(H5T_C_S1), "H5Tcopy");
  check(H5Tset_size(type, width == 0 ? H5T_VARIABLE : width), "H5Tset_size");
  if (width != 0) check(H5Tset_strpad(type, H5T_STR_NULLPAD), "H5Tset_strpad");
  check(H5Tset_cset(type, H5T_CSET_UTF8), "H5Tset_cset");
  return type;
}

}  // namespace sluice::hdf5
