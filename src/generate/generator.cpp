#include "sluice/generator.hpp"

#include <functional>
#include <string_view>

#include <fmt/compile.h>

#include "generate/dense_module.hpp"
#include "generate/random.hpp"
#include "generate/sparse_module.hpp"
#include "io/files/staged_file.hpp"
#include "parallel/agreement.hpp"

namespace sluice {
namespace {

/// Writes what `print(item, text)` appends for each item below `items`. A file that cannot hold
/// `least_bytes` is refused before any work.
template <class Print>
void write_text(const std::filesystem::path& target, std::uint64_t items, std::uint64_t least_bytes,
                Print print) {
  constexpr std::size_t bytes_per_write = 1 << 18;
  StagedFile file(target);
  file.reserve(least_bytes);
  fmt::memory_buffer text;
  for (std::uint64_t item = 0; item < items; ++item) {
    print(item, fmt::appender(text));
    if (text.size() < bytes_per_write && item + 1 < items) continue;
    file.append({text.data(), text.size()});
    text.clear();
  }
  file.sync();
  file.commit();
}

void check_count(std::uint64_t count, std::string_view things) {
  if (count >= 1 && count <= Generator::most_edges) return;
  throw Error(Fault::bad_input, fmt::format("cannot generate {} {}", count, things),
              fmt::format("Ask for 1 to {}.", Generator::most_edges));
}

/// A graph of any shape, as the modules that it is made from.
struct Modules {
  std::uint64_t count;
  std::uint64_t vertices_in_each;
  std::function<std::vector<NumberedEdge>(std::uint64_t module)> edges_of;
};

template <class ShapedLayout>
Modules modules_of(const ShapedLayout& layout, std::uint64_t seed) {
  return {layout.modules(), layout.slots(),
          [layout, seed](std::uint64_t module) { return generate_module(layout, seed, module); }};
}

Modules modules_of(GraphShape shape, std::uint64_t edges, std::uint64_t seed) {
  return shape == GraphShape::dense ? modules_of(DenseLayout(edges), seed)
                                    : modules_of(SparseLayout(edges), seed);
}

}  // namespace

Generator::Generator(std::uint64_t edges, std::uint64_t seed, GraphShape shape)
    : edges_(edges), seed_(seed), shape_(shape) {
  check_count(edges, "edges");
}

std::uint64_t Generator::vertex_count() const {
  const Modules modules = modules_of(shape_, edges_, seed_);
  return modules.count * modules.vertices_in_each;
}

Graph Generator::build(const Communicator& ranks) const {
  return together(ranks, [&] {
    const Modules modules = modules_of(shape_, edges_, seed_);
    const Range share = Blocks::even(modules.count, ranks.size()).of(ranks.rank());
    GraphBuilder builder;
    for (std::uint64_t module = share.begin; module < share.end; ++module) {
      for (const NumberedEdge& edge : modules.edges_of(module)) {
        builder.add_edge(fmt::format_int(edge.from).c_str(), fmt::format_int(edge.to).c_str(),
                         edge.kind, fmt::format_int(edge.site).c_str());
      }
    }
    return std::move(builder).build(ranks);
  });
}

void Generator::write_edges(const std::filesystem::path& file) const {
  const Modules modules = modules_of(shape_, edges_, seed_);
  const std::uint64_t least_bytes = edges_ * std::string_view("0\t1\ta\n").size();
  write_text(file, modules.count, least_bytes, [&](std::uint64_t module, fmt::appender text) {
    for (const auto& [from, to, kind, site] : modules.edges_of(module)) {
      if (kind == EdgeKind::flow) {
        fmt::format_to(text, FMT_COMPILE("{}\t{}\ta\n"), from, to);
      } else {
        const std::string_view label = kind == EdgeKind::call ? "call_i" : "ret_i";
        fmt::format_to(text, FMT_COMPILE("{}\t{}\t{}\t{}\n"), from, to, label, site);
      }
    }
  });
}

void Generator::write_queries(const std::filesystem::path& file, std::uint64_t count) const {
  check_count(count, "queries");
  const std::uint64_t vertices = vertex_count();
  const std::uint64_t least_bytes = count * std::string_view("q0\t0\n").size();
  write_text(file, count, least_bytes, [&](std::uint64_t query, fmt::appender text) {
    const VertexId seed = Random(seed_, Stream::query, query).below(vertices);
    fmt::format_to(text, FMT_COMPILE("q{}\t{}\n"), query, seed);
  });
}

void Generator::write_weights(const std::filesystem::path& file) const {
  const std::uint64_t vertices = vertex_count();
  const std::uint64_t least_bytes = vertices * std::string_view("0\t1.000000e0\n").size();
  write_text(file, vertices, least_bytes, [&](VertexId vertex, fmt::appender text) {
    Random random(seed_, Stream::weight, vertex);
    const std::string_view sign = random.percent(50) ? "-" : "";
    const std::uint64_t first_digit = 1 + random.below(9);
    const std::uint64_t fraction = random.below(1'000'000);
    const int exponent = static_cast<int>(random.below(30)) - 15;
    fmt::format_to(text, FMT_COMPILE("{}\t{}{}.{:06}e{}\n"), vertex, sign, first_digit, fraction,
                   exponent);
  });
}

}  // namespace sluice
