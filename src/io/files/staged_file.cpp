#include "io/files/staged_file.hpp"

#include <cerrno>
#include <cstring>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace sluice {
namespace {

namespace fs = std::filesystem;

constexpr const char* make_room = "Free some disk space, or write to another disk.";

fs::path destination_of(const fs::path& target) {
  std::error_code failure;
  fs::path destination = fs::absolute(target, failure);
  if (!failure) destination = fs::weakly_canonical(destination, failure);
  if (failure) throw write_error(target, failure.value());

  // A rename would replace a device or a read-only file without complaint.
  const fs::file_status status = fs::status(destination, failure);
  if (!fs::exists(status)) return destination;
  if (!fs::is_regular_file(status)) {
    throw Error(Fault::bad_input,
                fmt::format("cannot write {}: it is {}", target.string(),
                            fs::is_directory(status) ? "a folder" : "not a regular file"),
                "Give the output the name of a file.");
  }
  if (access(destination.c_str(), W_OK) != 0) throw write_error(target, errno);
  return destination;
}

// Random, since jobs on several machines may share the folder and a process id.
fs::path temporary_beside(const fs::path& file) {
  std::random_device source;
  const auto token = std::uniform_int_distribution<std::uint64_t>()(source);
  return file.parent_path() / fmt::format("sluice-{:016x}.partial", token);
}

}  // namespace

Error write_error(const fs::path& file, int error_number) {
  const std::string problem =
      fmt::format("cannot write {}: {}", file.string(), std::strerror(error_number));
  switch (error_number) {
    case ENOSPC:
    case EDQUOT:
      return {Fault::out_of_resource, problem, make_room};
    case EFBIG:
      return {Fault::out_of_resource, problem,
              "Raise the limit on a file's size (ulimit -f), or write to another disk."};
    case ENOENT:
    case ENOTDIR:
      return {Fault::bad_input, problem, "Create its folder first, or write to one that exists."};
    case EACCES:
    case EPERM:
    case EROFS:
      return {Fault::bad_input, problem, "Write to a place where you have permission to."};
    case ENAMETOOLONG:
    case ELOOP:
      return {Fault::bad_input, problem, "Give the output another name."};
    default:
      return {Fault::out_of_resource, problem, "Check the disk, or write to another one."};
  }
}

StagedFile::StagedFile(const fs::path& target)
    : target_(target),
      destination_(destination_of(target)),
      path_(temporary_beside(destination_)),
      guard_(path_.c_str()),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  check(descriptor_ >= 0);
}

StagedFile::~StagedFile() {
  close(descriptor_);
  unlink(path_.c_str());  // after commit(), nothing has this name
}

void StagedFile::check(bool succeeded) const {
  if (!succeeded) throw write_error(target_, errno);
}

void StagedFile::reserve(std::uint64_t bytes) {
  // Asking first spares the disk's other users: a failed fallocate() may fill it for a moment.
  struct statvfs disk {};
  check(fstatvfs(descriptor_, &disk) == 0);
  const std::uint64_t available = std::uint64_t{disk.f_bavail} * disk.f_frsize;
  if (disk.f_blocks != 0 && bytes > available) {
    throw Error(Fault::out_of_resource,
                fmt::format("cannot write {}: it needs at least {} bytes, and its disk has {} free",
                            target_.string(), bytes, available),
                make_room);
  }
  rlimit limit{};
  check(getrlimit(RLIMIT_FSIZE, &limit) == 0);
  if (bytes > limit.rlim_cur) throw write_error(target_, EFBIG);
  check(fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes)) == 0 ||
        errno == EOPNOTSUPP);
}

void StagedFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    check(written >= 0);
    bytes.remove_prefix(written);
  }
}

void StagedFile::start_sync() {
  sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);  // sync() reports any failure
}

void StagedFile::sync() {
  // A result that its owner has made private stays so. Not every file system has modes.
  struct stat earlier {};
  if (stat(destination_.c_str(), &earlier) == 0) fchmod(descriptor_, earlier.st_mode & 0777);
  check(fsync(descriptor_) == 0);
}

void StagedFile::commit() { check(rename(path_.c_str(), destination_.c_str()) == 0); }

bool StagedFile::is_in_place() const {
  struct stat own {
  }, there{};
  return fstat(descriptor_, &own) == 0 && stat(destination_.c_str(), &there) == 0 &&
         own.st_ino == there.st_ino;
}

void StagedFile::remove_target() const {
  check(unlink(destination_.c_str()) == 0 || errno == ENOENT);
}

}  // namespace sluice
