#include "result_file/sample.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>

namespace sluice::test {
namespace {

Names random_names(std::size_t count, std::mt19937_64& random) {
  Names names;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t length = random() % (i % 50 == 49 ? 9000 : 30);
    names.push_back(i == 1 ? "" : "é" + std::to_string(i) + std::string(length, 'x'));
  }
  return names;
}

ListShape fill(Result::Lists& lists, std::size_t queries, std::size_t names,
               std::mt19937_64& random) {
  lists.names = random_names(names, random);
  lists.offsets = {0};
  for (std::size_t query = 0; query < queries; ++query) {
    for (std::uint64_t name = 0; name < names; ++name) {
      if (random() % 3 == 0) lists.entries.push_back(name);
    }
    lists.offsets.push_back(lists.entries.size());
  }
  return {names, lists.entries.size()};
}

}  // namespace

Result sample_result(std::size_t queries) {
  std::mt19937_64 random(queries);
  Result result;
  result.header = {.matching = Matching::same_level,
                   .backward = true,
                   .sum = {Sum::kahan, 7},
                   .digests = {"aa", "bb", "cc", "dd", ""},
                   .queries = queries,
                   .channels = {"risk", "cost"},
                   .totals = {0.1, -5e-324},
                   .hits = fill(result.hits, queries, 5, random),
                   .sets = fill(result.sets, queries, 40, random)};
  result.queries = random_names(queries, random);
  for (std::size_t query = 0; query < queries; ++query) {
    result.reached.push_back(random());
    result.scores.push_back(1 / static_cast<double>(random()));
    result.scores.push_back(-static_cast<double>(random()));
  }
  return result;
}

void send(const Result& result, ResultSink& sink, std::size_t piece) {
  const auto send_names = [&](NameColumn column, const Names& names) {
    for (std::size_t first = 0; first < names.size(); first += piece) {
      Names part;
      for (auto i = first; i < std::min(first + piece, names.size()); ++i) part.push_back(names[i]);
      sink.append_names(column, part);
    }
  };
  const auto send_integers = [&](IntegerColumn column, std::span<const std::uint64_t> values) {
    for (std::size_t first = 0; first < values.size(); first += piece) {
      sink.append_integers(column, values.subspan(first, std::min(piece, values.size() - first)));
    }
  };
  sink.begin(result.header);
  send_names(NameColumn::queries, result.queries);
  send_integers(IntegerColumn::reached, result.reached);
  for (std::span rest(result.scores); !rest.empty();) {
    const std::size_t count = std::min(piece * result.header.channels.size(), rest.size());
    sink.append_scores(rest.first(count));
    rest = rest.subspan(count);
  }
  send_names(NameColumn::sinks, result.hits.names);
  send_integers(IntegerColumn::hit_offsets, result.hits.offsets);
  send_integers(IntegerColumn::hit_sinks, result.hits.entries);
  send_names(NameColumn::vertices, result.sets.names);
  send_integers(IntegerColumn::set_offsets, result.sets.offsets);
  send_integers(IntegerColumn::set_vertices, result.sets.entries);
}

bool same(const Result& first, const Result& second) {
  const auto fields = [](const Result& result) {
    const ResultHeader& header = result.header;
    const InputDigests& digests = header.digests;
    return std::tuple(
        header.matching, header.backward, header.sum.method, header.sum.chunk, digests.graph,
        digests.queries, digests.weights, digests.sinks, digests.barriers, header.queries,
        header.channels, header.totals, header.hits.has_value(), header.sets.has_value(),
        result.queries, result.reached, result.scores, result.hits.names, result.hits.offsets,
        result.hits.entries, result.sets.names, result.sets.offsets, result.sets.entries);
  };
  return fields(first) == fields(second);
}

std::string bytes_of(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

ResultFile::ResultFile() {
  std::string name = testing::TempDir() + "sluice-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  folder = name;
  file = folder / "result.h5";
}

void ResultFile::write(const Result& result, std::size_t piece) const {
  ResultWriter writer(file);
  send(result, writer, piece);
  writer.end();
  writer.commit("record");
}

Result ResultFile::read(ListEntries entries) const {
  Result result;
  ResultReader(file).replay(result, entries);
  return result;
}

std::vector<std::string> ResultFile::folder_content() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace sluice::test
