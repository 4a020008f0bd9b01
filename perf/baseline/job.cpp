#include "baseline/job.hpp"

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <unordered_map>
#include <utility>

#include "baseline/summaries.hpp"
#include "baseline/words.hpp"

namespace baseline {
namespace {

constexpr const char* usage = R"(expected GRAPH SEEDS MATCHING [backward] [sets]
  GRAPH     lines of "from to a|call_i|ret_i|jump|src [site]", with numbers for names
  SEEDS     a file of "query vertex" lines, or every:K for a query on each multiple of K
  MATCHING  partially-balanced, realizable, same-level or any
Prints each query's name and count, then with "sets" its vertices. Times go to standard error.)";

Matching matching_named(const std::string& word) {
  if (word == "partially-balanced") return Matching::partially_balanced;
  if (word == "realizable") return Matching::realizable;
  if (word == "same-level") return Matching::same_level;
  if (word == "any") return Matching::any;
  throw std::runtime_error(usage);
}

std::vector<Query> spaced_queries(const Graph& graph, Vertex step) {
  if (step == 0) throw std::runtime_error("every:K needs a K of 1 or more");
  std::vector<Query> queries;
  for (Vertex vertex = 0; vertex < graph.size(); vertex += step) {
    if (graph.named[vertex]) queries.push_back({std::to_string(vertex), {vertex}});
  }
  return queries;
}

std::vector<Query> read_queries(const Graph& graph, const std::string& path) {
  std::vector<Query> queries;
  std::unordered_map<std::string, std::size_t> places;
  for_each_line(path, [&](Words words) {
    const std::string name(words.next());
    const Vertex seed = number(words.next());
    if (seed >= graph.size() || !graph.named[seed]) throw std::runtime_error("no such vertex");
    const std::size_t place = places.emplace(name, queries.size()).first->second;
    if (place == queries.size()) queries.push_back({name, {}});
    queries[place].seeds.push_back(seed);
  });
  return queries;
}

Job read_job(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw std::runtime_error(usage);
  Job job;
  job.matching = matching_named(arguments[2]);
  bool backward = false;
  for (const std::string& word : std::span(arguments).subspan(3)) {
    if (word != "backward" && word != "sets") throw std::runtime_error(usage);
    (word == "sets" ? job.wants_sets : backward) = true;
  }
  job.graph = read_graph(arguments[0]);
  if (backward) job.graph.reverse();
  constexpr std::string_view every = "every:";
  const std::string& seeds = arguments[1];
  job.queries = seeds.starts_with(every)
                    ? spaced_queries(job.graph, number(seeds.substr(every.size())))
                    : read_queries(job.graph, seeds);
  return job;
}

/// Returns how many it added.
std::size_t add_summaries(Job& job) {
  if (job.matching == Matching::any) return 0;
  const std::vector<Edge> summaries = find_summaries(job.graph);
  job.graph.flows.insert(job.graph.flows.end(), summaries.begin(), summaries.end());
  return summaries.size();
}

void print_set(std::span<const Vertex> reached) {
  std::vector<Vertex> sorted(reached.begin(), reached.end());
  std::sort(sorted.begin(), sorted.end());
  for (const Vertex vertex : sorted) std::printf("\t%" PRIu32, vertex);
}

}  // namespace

int run_solver(int argc, char** argv, Search (*prepare)(const Job&)) try {
  auto lap = [last = std::chrono::steady_clock::now()]() mutable {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(last, now)).count();
  };
  Job job = read_job({argv + 1, argv + argc});
  const double load_seconds = lap();
  const std::size_t summaries = add_summaries(job);
  const Search search = prepare(job);
  const double summary_seconds = lap();

  std::size_t answered = 0;
  std::uint64_t pairs = 0;
  search([&](std::uint64_t count, std::span<const Vertex> reached) {
    pairs += count;
    std::printf("%s\t%" PRIu64, job.queries[answered++].name.c_str(), count);
    if (job.wants_sets) print_set(reached);
    std::putchar('\n');
  });
  std::fprintf(stderr,
               "queries %zu summaries %zu pairs %" PRIu64
               " load_s %.6f summary_s %.6f query_s %.6f\n",
               answered, summaries, pairs, load_seconds, summary_seconds, lap());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 2;
}

}  // namespace baseline
