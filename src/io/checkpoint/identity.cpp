#include "io/checkpoint/identity.hpp"

#include <sstream>

#include <fmt/format.h>

#include "sluice/error.hpp"
#include "sluice/spelling.hpp"

namespace sluice::checkpoint {
namespace {

constexpr int format_version = 1;
constexpr std::size_t digest_length = 64;

std::string or_none(const std::string& digest) { return digest.empty() ? "none" : digest; }

}  // namespace

std::string identity_of(const ResultHeader& header, bool sets) {
  const InputDigests& inputs = header.digests;
  const bool sums = !header.channels.empty();
  return fmt::format(
      "format_version {}\ngraph {}\nqueries {}\nweights {}\nsinks {}\nbarriers {}\nmatching {}\n"
      "backward {}\nsets {}\nsum {}\nchunk {}\n",
      format_version, inputs.graph, inputs.queries, or_none(inputs.weights), or_none(inputs.sinks),
      or_none(inputs.barriers), spell(header.matching), header.backward, sets,
      sums ? spell(header.sum.method) : "none", sums ? header.sum.chunk : 0);
}

void check_identity(const std::filesystem::path& file, const std::string& found,
                    const std::string& wanted) {
  if (found == wanted) return;
  std::istringstream found_words(found), wanted_words(wanted);
  std::string name, ours, theirs, ignored;
  while (wanted_words >> name >> ours && found_words >> ignored >> theirs && ours == theirs) {
  }
  if (name == "format_version") {
    throw Error(Fault::bad_input,
                fmt::format("{} has format version {}, and this release reads version {}",
                            file.string(), theirs, ours),
                "Resume with a newer release of Sluice, or give --checkpoint another folder.");
  }
  const bool is_input = ours.size() == digest_length || theirs.size() == digest_length;
  throw Error(Fault::bad_input,
              fmt::format("{} is the checkpoint of another job: {}", file.parent_path().string(),
                          is_input ? fmt::format("the input of {} differs", name)
                                   : fmt::format("--{} was {}, not {}", name, theirs, ours)),
              "Run that job's command again, or give --checkpoint a new or empty folder.");
}

}  // namespace sluice::checkpoint
