// Each reader as a function from a file's bytes to one line of text: what it read, or its error.
// All are collective, and fail the test unless every block size gives what one process gives, both
// where the ranks share the file and where each has a copy.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "sluice/text_input.hpp"

namespace sluice::test {

/// A file that every rank has a copy of, removed with the object.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes);
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  std::filesystem::path path() const { return folder_ / "input"; }

 private:
  std::filesystem::path folder_;
};

/// Collective. Rank 0's `file`, which all the ranks of a test can see.
std::filesystem::path on_rank_0(const std::filesystem::path& file);

std::string gzipped(const std::string& bytes);

inline TextOptions split_at(char separator) { return {separator, {}, {}}; }
inline TextOptions header(bool present) { return {{}, present, {}}; }

/// Like "a>b a>b:call:1 a:src".
std::string graph_in(std::string_view bytes, const TextOptions& options = {});
std::string graph_at(const std::filesystem::path& file, const TextOptions& options = {});

// These read against a graph with the vertices a, b, c, 1, 2, "x y", y, sink, größe, parse_line,
// parse_lines and "f(int, char*)".

/// Like "q=a|b r=c".
std::string queries_in(std::string_view bytes, const TextOptions& options = {});
/// Like "risk|cost a=1|2 b=3|4".
std::string weights_in(std::string_view bytes, const TextOptions& options = {});
/// Like "a|b".
std::string vertices_in(std::string_view bytes, const TextOptions& options = {});

/// The notes of the last read, without the folder's name.
const std::vector<std::string>& last_notes();

/// Matches a bad-input error at `line` that mentions all of `words`.
testing::Matcher<std::string> refused_at(int line, const std::vector<std::string>& words);

}  // namespace sluice::test
