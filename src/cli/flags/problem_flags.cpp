#include "flags/problem_flags.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "console.hpp"
#include "sluice/error.hpp"
#include "sluice/graph_file.hpp"
#include "sluice/marks.hpp"
#include "sluice/output_files.hpp"
#include "sluice/places.hpp"

namespace sluice::cli {
namespace {
constexpr const char* standard_input = "/dev/stdin";
}

Flag ProblemFlags::graph_argument() {
  return required(
      file_flag("GRAPH", graph_, "A native graph, IFDS tables, or edges: from to [label [site]]"));
}

FlagGroup ProblemFlags::query_flags() {
  return {"Queries (by default, one for each of the graph's sources)",
          {file_flag("--queries", queries_, "Seeds, one a line: [query] vertex"),
           switch_flag("--all", all_, "One query for each vertex")}};
}

FlagGroup ProblemFlags::path_flags() {
  Flag matching = choice_flag("--matching", options_.matching, "How calls must match returns");
  matching.take = [this, take = matching.take](const std::string& value) {
    take(value);
    has_matching_ = true;
  };
  FlagGroup paths{"Paths", grammar_flags().flags};
  paths.flags.insert(paths.flags.begin(), matching);
  paths.flags.push_back(
      switch_flag("--backward", options_.backward, "Follow the edges in reverse"));
  paths.flags.push_back(
      file_flag("--barriers", barriers_, "Vertices that no path may touch, one a line"));
  return paths;
}

FlagGroup ProblemFlags::grammar_flags() {
  return {"Grammar",
          {file_flag("--grammar", grammar_, "Rules for the words that a path's labels must spell"),
           {"--start", "SYMBOL", "The grammar's start symbol (default: the one that it names)",
            [this](const std::string& symbol) { start_ = symbol; }}}};
}

FlagGroup ProblemFlags::answer_flags() {
  return {"Answers (beside the number of vertices that each query reaches)",
          {file_flag("--sinks", sinks_,
                     "List which of these each query reaches (default: the graph's sinks)"),
           switch_flag("--sets", options_.sets, "List every vertex that each query reaches"),
           file_flag("--weights", weights_, "Sum the reached weights; a line: vertex w1 [w2 ...]"),
           choice_flag("--sum", options_.sum.method, "How to add weights"),
           number_flag("--chunk", options_.sum.chunk, 1,
                       fmt::format("Weights in each chunk of an ordered sum (default {})",
                                   options_.sum.chunk))}};
}

Flag ProblemFlags::pairs_flag() {
  return required(file_flag(
      "--pairs", pairs_, "Questions, one a line: from to; with -, each is answered as it arrives"));
}

FlagGroup ProblemFlags::front_end_flags() {
  return {
      "For 'sluice report'",
      {file_flag("--sources", sources_, "Vertices, one a line, in place of the graph's sources"),
       file_flag("--sinks", sinks_, "Vertices, one a line, in place of the graph's sinks"),
       file_flag("--places", places_, "A line: vertex file line [column [label]]"),
       folder_flag("--root", root_,
                   "Where those source files are (default the working directory)")}};
}

FlagGroup ProblemFlags::input_flags() {
  FlagGroup inputs{"Inputs, as they were given to solve", query_flags().flags};
  for (const FlagGroup& group : {path_flags(), answer_flags()}) {
    for (const Flag& flag : group.flags) {
      if (flag.holds == Flag::Holds::path || flag.names == "--start") inputs.flags.push_back(flag);
    }
  }
  return inputs;
}

FlagGroup ProblemFlags::text_flags() {
  Flag separator = word_flag(
      "--separator", {"tab", "space", "comma", "semicolon"},
      [this](std::size_t word) { text_.separator = "\t ,;"[word]; }, "What separates fields");
  // The character itself is as good as its name.
  separator.take = [this, take_name = separator.take](const std::string& value) {
    if (value == "\\t") return take_name("tab");
    if (value.size() != 1 || value.find_first_of("\t ,;") != 0) return take_name(value);
    text_.separator = value.front();
  };
  return {"Text files (by default, found from each file)",
          {separator,
           word_flag(
               "--header", {"yes", "no"}, [this](std::size_t word) { text_.header = word == 0; },
               "Whether the first row is a header")}};
}

std::map<std::string, std::filesystem::path> ProblemFlags::files() const {
  std::map<std::string, std::filesystem::path> named{
      {"graph", graph_}, {"queries", queries_},   {"weights", weights_},
      {"sinks", sinks_}, {"barriers", barriers_}, {"grammar", grammar_},
      {"pairs", pairs_}, {"sources", sources_},   {"places", places_}};
  std::erase_if(named, [](const auto& file) { return file.second.empty(); });
  for (auto& [role, file] : named) {
    if (file == "-") file = standard_input;
  }
  return named;
}

void ProblemFlags::check() const {
  if (all_ && !queries_.empty()) {
    throw Error(Fault::bad_input, "--all and --queries both say what the queries are",
                "Give only one of them.");
  }
  if (has_matching_ && !grammar_.empty()) {
    throw Error(Fault::bad_input, "--matching and --grammar both say which paths count",
                "Give only one of them.");
  }
  if (!start_.empty() && grammar_.empty()) {
    throw Error(Fault::bad_input, "--start names a symbol of a grammar, but there is no --grammar",
                "Add --grammar FILE. To say where paths start, give --queries.");
  }
  if (!root_.empty() && places_.empty()) {
    throw Error(Fault::bad_input,
                "--root says where the files of --places are, but there is no --places",
                "Add --places FILE, or leave out --root.");
  }
  for (const auto& [role, file] : files()) {
    if (file == standard_input || access(file.c_str(), R_OK) == 0) continue;
    throw Error(Fault::bad_input,
                fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)),
                fmt::format("Check the name and permissions of the {} file.", role));
  }
  if (options_.backward && options_.matching == Matching::realizable) {
    remark("warning",
           "--backward with --matching realizable never climbs to a caller, so it is not the "
           "converse of the forward analysis; for a backward slice, use partially-balanced");
  }
}

void ProblemFlags::check_output(const std::filesystem::path& output) const {
  std::vector<std::filesystem::path> inputs;
  for (const auto& [role, file] : files()) inputs.push_back(file);
  sluice::check_output(output, inputs);
}

void ProblemFlags::check_graph_output(const std::filesystem::path& output) const {
  if (output == "-") {
    throw Error(Fault::bad_input, "an HDF5 graph cannot go to standard output",
                "Give --output the name of a file.");
  }
  check_output(output);
}

void ProblemFlags::print_remarks(const std::function<void()>& make_room) {
  const auto as = [make_room](const char* kind) {
    return [make_room, kind](const std::string& text) {
      make_room();
      remark(kind, text);
    };
  };
  text_.on_note = as("note");
  text_.on_warning = as("warning");
}

Graph ProblemFlags::read_graph(const Communicator& world) {
  if (!grammar_.empty()) options_.grammar = text_.grammar = read_grammar(grammar_, world, start_);
  return load_graph(graph_, world, text_);
}

std::optional<SourceMap> ProblemFlags::read_source_map() const {
  return sluice::read_source_map(graph_);
}

bool ProblemFlags::has_queries(const Graph& graph) const {
  return has_query_flag() || graph.source_count() != 0;
}

Queries ProblemFlags::read_queries(const Graph& graph) const {
  if (!queries_.empty()) return read_spread_queries(queries_, graph, text_);
  if (all_) return Queries::of_every_vertex(graph);
  if (graph.source_count() != 0) return Queries::of_sources(graph);
  throw Error(Fault::bad_input,
              fmt::format("there are no queries: {} marks no sources", graph_.string()),
              "Give --queries FILE or --all, or mark a source with a line 'v v src'.");
}

Analysis ProblemFlags::read_paths(const Graph& graph) const {
  Analysis analysis = options_;
  if (!barriers_.empty()) analysis.barriers = read_vertices(barriers_, graph, text_);
  return analysis;
}

Analysis ProblemFlags::read_analysis(const Graph& graph) const {
  Analysis analysis = read_paths(graph);
  if (!sinks_.empty()) {
    analysis.sinks = read_vertices(sinks_, graph, text_);
  } else if (graph.sink_count() != 0) {
    analysis.sinks = graph.sinks();
  }
  if (!weights_.empty()) analysis.weights = read_weights(weights_, graph, text_);
  return analysis;
}

Analysis ProblemFlags::read_analysis(const Graph& graph, const Queries& queries) const {
  Analysis analysis = read_analysis(graph);
  if (analysis.grammar && !all_) {
    analysis.seeds.emplace(queries.all_seeds().begin(), queries.all_seeds().end());
  }
  return analysis;
}

std::vector<VertexPair> ProblemFlags::read_pairs(const Graph& graph) const {
  return sluice::read_pairs(pairs_, graph, text_);
}

void ProblemFlags::follow_pairs(
    const Graph& graph, const std::function<void(std::span<const VertexPair>)>& take) const {
  sluice::follow_pairs(graph, text_, take);
}

Graph ProblemFlags::read_marks(Graph graph) const {
  if (!sources_.empty()) graph = with_sources(graph, read_vertices(sources_, graph, text_));
  if (!sinks_.empty()) graph = with_sinks(graph, read_vertices(sinks_, graph, text_));
  return graph;
}

SourceMap ProblemFlags::read_places(const Graph& graph, const std::filesystem::path& output) const {
  SourceMap map = sluice::read_places(places_, graph, root_, text_);
  if (graph.communicator().is_root()) sluice::check_output(output, source_files(map, root_));
  return map;
}

}  // namespace sluice::cli
