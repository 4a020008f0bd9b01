#include <fmt/format.h>

#include "io/files/staged_file.hpp"
#include "io/files/table_name.hpp"
#include "sluice/output_files.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

void refuse_if_same(const fs::path& output, const fs::path& input) {
  std::error_code absent;
  if (!fs::equivalent(output, input, absent)) return;
  throw Error(
      Fault::bad_input,
      fmt::format("the output {} would replace the input {}", output.string(), input.string()),
      "Give the output another name.");
}

/// Does nothing unless `input` is a folder.
void refuse_if_table(const fs::path& output, const fs::path& input) {
  const auto may_be_table = [](const fs::path& file) {
    return std::ranges::any_of(table_kinds,
                               [&](const char* kind) { return is_named_as_table(file, kind); });
  };
  std::error_code absent;
  for (const fs::directory_entry& file : fs::directory_iterator(input, absent)) {
    if (may_be_table(file)) refuse_if_same(output, file);
  }
  if (may_be_table(output) && fs::equivalent(fs::absolute(output).parent_path(), input, absent)) {
    throw Error(Fault::bad_input,
                fmt::format("the output {} would become a table of the input {}", output.string(),
                            input.string()),
                "Give the output another name.");
  }
}

}  // namespace

void check_output(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    refuse_if_same(output, input);
    refuse_if_table(output, input);
  }
  // Only trying tells: permission bits know nothing of quotas or of what a file server allows.
  StagedFile(output).reserve(1);
}

}  // namespace sluice
