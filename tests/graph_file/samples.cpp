#include "graph_file/samples.hpp"

#include <random>
#include <string>

namespace sluice::test {

Graph graph_of(const Communicator& ranks, std::uint64_t vertices, const Pairs& pairs) {
  GraphBuilder builder;
  if (ranks.is_root()) {
    for (std::uint64_t i = 0; i < vertices; ++i) builder.add_vertex(std::to_string(i));
    for (const auto& [from, to] : pairs) builder.add_edge(std::to_string(from), std::to_string(to));
  }
  return std::move(builder).build(ranks);
}

Graph mixed_graph(const Communicator& ranks, std::uint64_t vertices) {
  std::mt19937_64 random(vertices);
  const auto name = [&](std::uint64_t i) { return "\xc3\xa9" + std::to_string(i % vertices); };
  GraphBuilder builder;
  for (std::uint64_t i = 0; ranks.is_root() && i < vertices; ++i) {
    builder.add_vertex(name(i));
    if (i % 7 == 0) builder.add_source(name(i));
    if (i % 5 == 1) builder.add_sink(name(i));
    for (std::uint64_t left = random() % 4; left > 0; --left) {
      const std::string to = name(i + random() % 20);
      const auto kind = static_cast<EdgeKind>(random() % 4);
      builder.add_edge(name(i), to, kind, std::to_string(random() % 300));
    }
  }
  return std::move(builder).build(ranks);
}

}  // namespace sluice::test
