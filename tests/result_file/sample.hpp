#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "sluice/error.hpp"
#include "sluice/result_file.hpp"

namespace sluice::test {

/// A result with every column, and names from empty to longer than one of HDF5's heaps.
Result sample_result(std::size_t queries);

/// Calls `sink` as a Solver would, with `piece` rows at a time, but for end().
void send(const Result& result, ResultSink& sink, std::size_t piece = 1 << 16);

bool same(const Result& first, const Result& second);

std::string bytes_of(const std::filesystem::path& file);

/// Matches a function that throws an Error with this fault and these words.
inline auto fails_with(Fault fault, const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::fault, fault),
                     testing::Property(&Error::problem, testing::HasSubstr(words))));
}

/// Gives each test an empty folder.
class ResultFile : public testing::Test {
 protected:
  ResultFile();
  ~ResultFile() override { std::filesystem::remove_all(folder); }

  void write(const Result& result, std::size_t piece = 1 << 16) const;
  Result read(ListEntries entries = ListEntries::read) const;
  std::vector<std::string> folder_content() const;

  std::filesystem::path folder, file;
};

}  // namespace sluice::test
