#include "text/reading.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "harness/world.hpp"
#include "io/text/table_reader.hpp"
#include "model/graph_data.hpp"
#include "model/name_exchange.hpp"

namespace sluice::test {
namespace {

using Describe = std::function<std::string(const Communicator&, const TextOptions&)>;

std::vector<std::string> notes;

std::string without_folder(const std::string& message, const std::filesystem::path& file) {
  const std::string folder = file.parent_path().string() + '/';
  return message.starts_with(folder) ? message.substr(folder.size()) : message;
}

std::string outcome(const std::filesystem::path& file, TextOptions options,
                    const Describe& describe) {
  options.on_note = [&](const std::string& note) { notes.push_back(without_folder(note, file)); };
  const auto read_on = [&](const Communicator& ranks) {
    notes.clear();
    try {
      return describe(ranks, options);
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::bad_input);
      // Every rank's message has rank 0's path.
      const std::string message = error.what();
      const std::size_t name = message.find("/input");
      return name == std::string::npos ? message : message.substr(name + 1);
    }
  };
  std::vector<std::string> outcomes;
  for (const std::size_t bytes : {std::size_t{1}, std::size_t{13}, text::block_bytes}) {
    const std::size_t usual = std::exchange(text::block_bytes, bytes);
    outcomes.push_back(read_on(world()));
    text::block_bytes = usual;
  }
  std::string alone = read_on(Communicator());
  EXPECT_THAT(outcomes, testing::Each(alone));
  return alone;
}

/// All the ranks' words, in rank order.
std::vector<std::string> gathered(const Communicator& ranks, const Names& own) {
  const Names names = all_gather(ranks, own);
  std::vector<std::string> all;
  for (std::size_t i = 0; i < names.size(); ++i) all.emplace_back(names[i]);
  return all;
}

std::string sorted(const Communicator& ranks, const Names& own, std::string_view separator) {
  std::vector<std::string> all = gathered(ranks, own);
  std::sort(all.begin(), all.end());
  return fmt::to_string(fmt::join(all, separator));
}

Graph known_vertices(const Communicator& ranks) {
  GraphBuilder builder;
  for (const char* name : {"a", "b", "c", "1", "2", "x y", "y", "sink", "größe", "parse_line",
                           "parse_lines", "f(int, char*)"}) {
    builder.add_vertex(name);
  }
  return std::move(builder).build(ranks);
}

}  // namespace

ScratchFile::ScratchFile(std::string_view bytes) {
  std::string pattern = std::filesystem::temp_directory_path() / "sluice-text-XXXXXX";
  EXPECT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
  std::ofstream(path(), std::ios::binary) << bytes;
}

ScratchFile::~ScratchFile() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string graph_at(const std::filesystem::path& file, const TextOptions& options) {
  return outcome(file, options, [&](const Communicator& ranks, const TextOptions& used) {
    const Graph graph = read_graph(file, ranks, used);
    const auto names = gathered(ranks, graph.data().vertices->own_names());
    const auto sites = gathered(ranks, graph.data().sites.own_names());
    Names lines;
    for (const Edge& edge : graph.data().edges) {
      const std::array labels{"", ":call:", ":ret:", ":jump"};
      lines.push_back(fmt::format("{}>{}{}{}", names[edge.from], names[edge.to],
                                  labels.at(static_cast<std::size_t>(edge.kind())),
                                  has_site(edge.kind()) ? sites[edge.site()] : ""));
    }
    for (const VertexId source : graph.data().sources) lines.push_back(names[source] + ":src");
    return sorted(ranks, lines, " ");
  });
}

std::string graph_in(std::string_view bytes, const TextOptions& options) {
  return graph_at(ScratchFile(bytes).path(), options);
}

std::string queries_in(std::string_view bytes, const TextOptions& options) {
  const ScratchFile file(bytes);
  return outcome(file.path(), options, [&](const Communicator& ranks, const TextOptions& used) {
    const Graph graph = known_vertices(ranks);
    const Queries queries = read_queries(file.path(), graph, used);
    const auto names = gathered(ranks, graph.data().vertices->own_names());
    Names lines;
    for (std::size_t query = 0; query < queries.size(); ++query) {
      std::vector<std::string> seeds;
      for (const VertexId seed : queries.seeds(query)) seeds.push_back(names[seed]);
      lines.push_back(fmt::format("{}={}", queries.names()[query], fmt::join(seeds, "|")));
    }
    return fmt::to_string(fmt::join(gathered(ranks, lines), " "));
  });
}

std::string weights_in(std::string_view bytes, const TextOptions& options) {
  const ScratchFile file(bytes);
  return outcome(file.path(), options, [&](const Communicator& ranks, const TextOptions& used) {
    const Graph graph = known_vertices(ranks);
    const Weights weights = read_weights(file.path(), graph, used);
    const Names names = graph.names_of(weights.vertices);
    const std::size_t channels = weights.channels.size();
    Names lines;
    for (std::size_t row = 0; row < names.size(); ++row) {
      const auto values = std::span(weights.values).subspan(row * channels, channels);
      lines.push_back(fmt::format("{}={}", names[row], fmt::join(values, "|")));
    }
    return fmt::format("{} {}", fmt::join(weights.channels, "|"), sorted(ranks, lines, " "));
  });
}

std::string vertices_in(std::string_view bytes, const TextOptions& options) {
  const ScratchFile file(bytes);
  return outcome(file.path(), options, [&](const Communicator& ranks, const TextOptions& used) {
    const Graph graph = known_vertices(ranks);
    return sorted(ranks, graph.names_of(read_vertices(file.path(), graph, used)), "|");
  });
}

const std::vector<std::string>& last_notes() { return notes; }

testing::Matcher<std::string> refused_at(int line, const std::vector<std::string>& words) {
  std::vector<testing::Matcher<std::string>> parts{
      testing::StartsWith(fmt::format("input:{}: ", line)), testing::HasSubstr("\nFix: ")};
  for (const std::string& word : words) parts.emplace_back(testing::HasSubstr(word));
  return testing::AllOfArray(parts);
}

}  // namespace sluice::test
