#include "io/text/line_source.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace sluice::text {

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
    : name_(display_name(file)), bytes_(file, name_) {}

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

/// The next `bytes` bytes, or all that are left.
std::string_view LineSource::fill(std::size_t bytes) {
  while (!ended_ && buffer_.size() - consumed_ < bytes) {
    buffer_.erase(0, consumed_);
    consumed_ = 0;
    const std::size_t kept = buffer_.size();
    ended_ = !bytes_.append_to(buffer_);
    if (ended_) read_failure_ = bytes_.failure();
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
