#include "io/text/plain_file.hpp"

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/text/line_endings.hpp"
#include "io/text/line_source.hpp"

namespace sluice::text {

PlainFile::PlainFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;  // opening a pipe would wait
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return;
  const auto word = [](auto number) { return static_cast<std::uint64_t>(number); };
  identity_ = {word(status.st_size),        word(status.st_ino),
               word(status.st_mtim.tv_sec), word(status.st_mtim.tv_nsec),
               word(status.st_ctim.tv_sec), word(status.st_ctim.tv_nsec)};
}

PlainFile::~PlainFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

PlainFile::Reading PlainFile::read_lines(Range bytes, std::string& text) const {
  Reading reading;
  try {
    const std::uint64_t begin = next_line_start(bytes.begin);
    reading.end = next_line_start(bytes.end);
    text.resize(std::max(begin, reading.end) - begin);
    read(begin, text);
  } catch (const Error& error) {
    text.clear();
    reading.fault = error;
  }
  if (text.empty()) return reading;

  LineEndings().unify(text);
  if (text.back() == '\n') text.pop_back();
  const std::size_t last_line = text.rfind('\n') + 1;  // no other can be longer than the range
  if (text.size() - last_line > max_line_bytes) {
    reading.fault = overlong_line(std::string_view(text).substr(last_line));
    text.resize(last_line);
  } else {
    text.push_back('\n');
  }
  reading.lines = count_lines(text);
  return reading;
}

/// The first from `offset` on. In an overlong line, it gives up where that much is clear.
std::uint64_t PlainFile::next_line_start(std::uint64_t offset) const {
  if (offset == 0 || offset == size()) return offset;
  const std::uint64_t limit = std::min(size(), offset + max_line_bytes);
  constexpr std::uint64_t step = 1024;
  std::array<char, step + 1> room{};  // with the byte that may follow a CR
  for (std::uint64_t at = offset - 1; at < limit; at += step) {
    const std::string_view seen(room.data(), std::min(step + 1, size() - at));
    read(at, {room.data(), seen.size()});
    const std::size_t ending = seen.substr(0, std::min(step, limit - at)).find_first_of("\r\n");
    if (ending == std::string_view::npos) continue;
    return at + ending + (seen.substr(ending).starts_with("\r\n") ? 2 : 1);
  }
  return limit;
}

void PlainFile::read(std::uint64_t offset, std::span<char> room) const {
  while (!room.empty()) {
    const ssize_t count = pread(descriptor_, room.data(), room.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw unreadable(std::generic_category().message(errno));
    if (count == 0) throw unreadable("it has become shorter since it was opened");
    room = room.subspan(count);
    offset += count;
  }
}

}  // namespace sluice::text
