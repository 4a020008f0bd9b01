#include "io/checkpoint/log_file.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <zlib.h>

#include "io/files/staged_file.hpp"

namespace sluice::checkpoint {
namespace {

static_assert(std::endian::native == std::endian::little);

struct FrameHeader {
  std::uint64_t length;
  std::uint32_t length_crc, payload_crc;
};

std::uint32_t crc_of(const void* data, std::size_t bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, static_cast<const Bytef*>(data), bytes));
}

// Numbers are LEB128: seven bits a byte, low ones first, and the top bit set if more follow.
constexpr std::size_t most_bytes_per_number = 10;

char* put_number(char* next, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *next++ = static_cast<char>(number | 0x80);
  *next++ = static_cast<char>(number);
  return next;
}

std::uint64_t pop_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  return number;
}

/// 0, -1, 1, -2 ... become 0, 1, 2, 3 ...
std::uint64_t zigzag(std::uint64_t step) { return step << 1 ^ (0 - (step >> 63)); }
std::uint64_t unzigzag(std::uint64_t code) { return code >> 1 ^ (0 - (code & 1)); }

}  // namespace

LogWriter::LogWriter(std::filesystem::path file)
    : path_(std::move(file)), file_(path_, std::ios::binary) {
  if (!file_) throw write_error(path_, errno);
}

void LogWriter::append(std::string_view payload) {
  const std::uint64_t length = payload.size();
  const FrameHeader header{length, crc_of(&length, sizeof length), crc_of(payload.data(), length)};
  file_.write(reinterpret_cast<const char*>(&header), sizeof header);
  if (!(file_ << payload << std::flush)) throw write_error(path_, errno);
}

LogReader::LogReader(const std::filesystem::path& file, std::uint64_t offset)
    : file_(file, std::ios::binary | std::ios::ate), size_(file_.tellg()), offset_(offset) {
  if (file_.seekg(static_cast<std::streamoff>(offset))) return;
  throw Error(Fault::bad_input,
              fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)),
              "Make it readable, or delete it to have its work done again.");
}

std::optional<std::string_view> LogReader::next() {
  FrameHeader header{};
  if (!file_.read(reinterpret_cast<char*>(&header), sizeof header) ||
      header.length_crc != crc_of(&header.length, sizeof header.length) ||
      header.length > size_ - offset_) {
    offset_ = size_;  // there is no telling where the next frame starts
    return std::nullopt;
  }
  offset_ += sizeof header + header.length;
  payload_.resize(header.length);
  if (!file_.read(payload_.data(), static_cast<std::streamsize>(header.length)) ||
      header.payload_crc != crc_of(payload_.data(), payload_.size())) {
    return std::nullopt;
  }
  return payload_;
}

std::string_view encode(const Record& record, std::string& buffer) {
  const auto [range, width, words] = record;
  buffer.resize(std::max(buffer.size(), most_bytes_per_number * (3 + words.size())));
  char* next = buffer.data();
  for (const std::uint64_t number : {range.begin, range.end, width})
    next = put_number(next, number);
  for (std::size_t i = 0; i < words.size(); ++i) {
    next = put_number(next, zigzag(words[i] - (i < width ? 0 : words[i - width])));
  }
  return {buffer.data(), next};
}

Record decode(std::string_view payload, std::vector<std::uint64_t>& words) {
  const Range range{pop_number(payload), pop_number(payload)};
  const std::uint64_t width = std::max<std::uint64_t>(1, pop_number(payload));
  for (words.clear(); !payload.empty();) {
    const std::uint64_t above = words.size() < width ? 0 : words[words.size() - width];
    words.push_back(above + unzigzag(pop_number(payload)));
  }
  return {range, width, words};
}

Range range_of(std::string_view payload) { return {pop_number(payload), pop_number(payload)}; }

}  // namespace sluice::checkpoint
