// Two jobs that start together would both find a checkpoint folder empty. So each first leaves a
// mark there, and then looks for the other's. That needs no locks, which many cluster file systems
// lack.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/files/unfinished_files.hpp"

namespace sluice::checkpoint {

/// An empty file that is named after the job, for as long as this object lives.
class Claim {
 public:
  Claim(const std::filesystem::path& folder, const std::string& identity);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// An Error if another job had a claim on the folder when this one was made.
  void check() const;

 private:
  std::filesystem::path path_;
  DeleteOnSignal guard_;
  std::optional<std::filesystem::path> rival_;
};

}  // namespace sluice::checkpoint
