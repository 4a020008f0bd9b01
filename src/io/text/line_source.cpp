#include "io/text/line_source.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

namespace sluice::text {
namespace {

// Fixed, because zlib drops the whole of a read that meets damage.
constexpr unsigned bytes_per_read = 1 << 16;

std::string system_reason() { return std::generic_category().message(errno); }

gzFile open_for_reading(const std::filesystem::path& file, const std::string& name) {
  std::error_code ignored;
  if (file != "-" && std::filesystem::is_directory(file, ignored)) {
    throw Error(Fault::bad_input, fmt::format("{} is a folder", name), "Name a text file.");
  }
  // A second reader would find it empty, which passes for a list of no sinks or barriers.
  static std::atomic_flag standard_input_taken;
  if (file == "-" && standard_input_taken.test_and_set()) {
    throw Error(Fault::bad_input, "standard input has already been read",
                "Give - for one input only.");
  }
  gzFile opened = file == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(file.c_str(), "rb");
  if (opened == nullptr) {
    const std::string reason = system_reason();
    throw Error(Fault::bad_input, fmt::format("cannot open {}: {}", name, reason),
                "Check the file's path and permissions.");
  }
  return opened;
}

std::string read_failure(gzFile file) {
  int status = Z_OK;
  gzerror(file, &status);
  if (status == Z_OK) return "";
  if (status == Z_ERRNO) return system_reason();
  return status == Z_BUF_ERROR ? "its gzip data is cut short" : "its gzip data is damaged";
}

}  // namespace

std::string display_name(const std::filesystem::path& file) {
  if (file == "-") return "standard input";
  const std::string escaped = fmt::format("{:?}", file.string());
  const bool plain = !file.empty() && escaped.size() == file.string().size() + 2;
  return plain ? file.string() : escaped;
}

Error located(const std::string& file_name, std::uint64_t line, const Error& error) {
  return {error.fault(), fmt::format("{}:{}: {}", file_name, line, error.problem()), error.fix()};
}

Error unreadable(std::string_view reason) {
  return {Fault::bad_input, fmt::format("cannot read the file: {}", reason),
          "Copy or write the file again."};
}

LineSource::LineSource(const std::filesystem::path& file)
    : name_(display_name(file)), file_(open_for_reading(file, name_), gzclose) {}

std::string_view LineSource::peek(std::size_t bytes) {
  // No overlong line fits in this window, so only the first line ever needs measuring.
  const std::string_view window = fill(std::min(bytes, max_line_bytes + 1));
  if (const std::size_t last = window.rfind('\n'); last != std::string_view::npos) {
    return window.substr(0, last + 1);
  }
  const std::string_view start = fill(max_line_bytes + 1);
  const std::size_t end = start.find('\n');
  if (end == std::string_view::npos && !(start.empty() && read_failure_.empty())) {
    refuse_next_line(start);
  }
  return start.substr(0, end + 1);
}

void LineSource::consume(std::string_view lines) {
  consumed_ += lines.size();
  line_ += count_lines(lines);
}

bool LineSource::is_gzip() const { return gzdirect(file_.get()) == 0; }

/// The next `bytes` bytes, or all that are left.
std::string_view LineSource::fill(std::size_t bytes) {
  while (!ended_ && buffer_.size() - consumed_ < bytes) {
    buffer_.erase(0, consumed_);
    consumed_ = 0;
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + bytes_per_read);
    const int count = gzread(file_.get(), buffer_.data() + kept, bytes_per_read);
    ended_ = count < static_cast<int>(bytes_per_read);
    if (ended_) read_failure_ = read_failure(file_.get());
    buffer_.resize(kept + std::max(count, 0));
    endings_.unify(buffer_, kept);
    if (ended_ && read_failure_.empty() && !buffer_.empty() && buffer_.back() != '\n') {
      buffer_.push_back('\n');
    }
  }
  return std::string_view(buffer_).substr(consumed_, bytes);
}

void LineSource::refuse_next_line(std::string_view start) const {
  throw located(name_, line_,
                start.size() > max_line_bytes ? overlong_line(start) : unreadable(read_failure_));
}

}  // namespace sluice::text
