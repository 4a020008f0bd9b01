#include "findings/hashes.hpp"

#include <cctype>

#include <fmt/format.h>

#include "findings/plain_text.hpp"
#include "support/sha256.hpp"

namespace sluice::findings {
namespace {

constexpr std::size_t sink_digits = 16, key_digits = 10;

std::string hash_of(std::string_view rule, std::string_view file, std::string_view function,
                    std::string_view label, std::string code) {
  std::erase_if(code, [](unsigned char character) { return std::isspace(character) != 0; });
  Sha256 digest;
  digest.add_text(
      fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}", '\0', rule, file, function, label, code));
  return digest.finish();
}

std::string plain_hash_of(const SourceMap& map, std::string_view rule,
                          const SourceMap::Place& place, std::string_view label) {
  // A file outside the root, such as one in a build folder, has a path that moves with the
  // checkout.
  std::string_view file = map.texts[place.file];
  if (file.starts_with('/')) file.remove_prefix(file.rfind('/'));
  return hash_of(rule, file, map.texts[place.function], with_plain_names(label),
                 without_comments(map.texts[place.code]));
}

}  // namespace

std::string literal_hash_of_sink(const SourceMap& map, const SourceMap::Vertex& sink,
                                 std::string_view rule) {
  return hash_of(rule, map.texts[sink.place.file], map.texts[sink.place.function],
                 map.texts[sink.label], map.texts[sink.place.code])
      .substr(0, sink_digits);
}

std::string hash_of_sink(const SourceMap& map, const SourceMap::Vertex& sink) {
  return plain_hash_of(map, map.rules[sink.rule].id, sink.place, map.texts[sink.label])
      .substr(0, sink_digits);
}

std::string key_of_source(const SourceMap& map, SourceMap::Place place, std::string_view label) {
  if (place.column == 0) place.code = 0;  // a parameter has the line of its function's head
  return plain_hash_of(map, "", place, label).substr(0, key_digits);
}

std::string key_of_caller(const SourceMap& map, const SourceMap::Place& place) {
  return plain_hash_of(map, "", place, "").substr(0, key_digits);
}

}  // namespace sluice::findings
