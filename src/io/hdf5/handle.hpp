// Ownership and error checking for HDF5's C interface.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <hdf5.h>

namespace sluice::hdf5 {

/// A call that failed, or content that cannot be right. Whoever knows what the file is for turns
/// this into an Error.
struct Failure : std::runtime_error {
  explicit Failure(const std::string& what, int error_number = 0)
      : std::runtime_error(what), system_error(error_number) {}

  int system_error;  ///< errno, if the system refused a read or a write
};

[[noreturn]] void throw_failure(const char* call);

/// Passes on what `call` returned, unless it is HDF5's sign of failure.
template <class Status>
Status check(Status status, const char* call) {
  if (status < 0) throw_failure(call);
  return status;
}

/// Owns one identifier of any kind.
class Handle {
 public:
  Handle() = default;
  /// Takes and checks what `call` returned.
  Handle(hid_t id, const char* call) : id_(check(id, call)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, none)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ != none) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

  /// Closing may write; unlike the destructor, this reports a failure.
  void close() { check(H5Idec_ref(std::exchange(id_, none)), "closing"); }

 private:
  static constexpr hid_t none = -1;
  hid_t id_ = none;
};

/// Comes before any other use of HDF5, even of its constants.
void start_library();

/// A creation property list of `list_class` that stores no times.
Handle timeless(hid_t list_class);

/// UTF-8, padded with NULs to `width` bytes, or of variable length if that is 0.
Handle string_type(std::size_t width = 0);

}  // namespace sluice::hdf5
