#include <fmt/core.h>

#include "io/files/staged_file.hpp"
#include "sluice/output_files.hpp"

namespace sluice {

void check_output(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (!std::filesystem::equivalent(output, input, absent)) continue;
    throw Error(
        Fault::bad_input,
        fmt::format("the output {} would replace the input {}", output.string(), input.string()),
        "Give the output another name.");
  }
  // Only trying tells: permission bits know nothing of quotas or of what a file server allows.
  StagedFile(output).reserve(1);
}

}  // namespace sluice
