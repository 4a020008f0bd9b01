#include "io/checkpoint/claim.hpp"

#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "io/files/staged_file.hpp"
#include "support/sha256.hpp"

namespace sluice::checkpoint {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".sluice-claim";

std::string name_of(const std::string& identity) {
  Sha256 digest;
  digest.add_text(identity);
  return fmt::format("{:.16}{}", digest.finish(), extension);
}

}  // namespace

Claim::Claim(const fs::path& folder, const std::string& identity)
    : path_(folder / name_of(identity)), guard_(path_.c_str()) {
  if (!std::ofstream(path_)) throw write_error(path_, errno);
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == extension && file.filename() != path_.filename()) rival_ = file;
  }
}

Claim::~Claim() {
  std::error_code harmless;  // the same job's next run takes it over
  fs::remove(path_, harmless);
}

void Claim::check() const {
  if (!rival_) return;
  throw Error(
      Fault::bad_input, fmt::format("{} is in use by another job", path_.parent_path().string()),
      fmt::format("Give each job its own --checkpoint folder. If none is running, delete {}.",
                  rival_->string()));
}

}  // namespace sluice::checkpoint
