#include "io/text/triples.hpp"

#include <algorithm>
#include <vector>

#include "io/text/characters.hpp"
#include "model/fact_row.hpp"
#include "threads/threads.hpp"

namespace sluice::text {
namespace {

constexpr std::size_t parts = 3;

/// Colons in pairs are more likely those of a C++ name, which is one part.
bool looks_joined(std::string_view name) {
  std::size_t single_colons = 0;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name.substr(i).starts_with("::")) {
      ++i;
    } else if (name[i] == ':') {
      ++single_colons;
    }
  }
  return single_colons >= parts - 1;
}

/// Visits the lines that are rows of three or more tab-separated fields, with their numbers.
template <class Visit>
void for_each_wide_row(std::string_view lines, std::uint64_t number, Visit visit) {
  Splitter splitter('\t', false);
  Fields row;
  for (; !lines.empty(); ++number) {
    const std::string_view line = pop_line(lines);
    if (line.find('\t') == line.rfind('\t') || !is_row(line) || text_error(line)) continue;
    if (splitter.split(line, row) == Flaw::none && row.size() >= parts) visit(line, number, row);
  }
}

/// `row` as a line, with `name` for the three fields at `place`.
std::string line_with(const Fields& row, std::size_t place, std::string_view name) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); i += i == place ? parts : 1) {
    line += i == 0 ? "\"" : "\t\"";
    for (const char byte : i == place ? name : row[i]) line.append(byte == '"' ? 2 : 1, byte);
    line += '"';
  }
  return line;
}

/// A copy of some lines, in which a few are replaced, in order.
class Rewriter {
 public:
  explicit Rewriter(std::string_view lines) : rest_(lines) {}

  void replace(std::string_view line, std::string_view replacement) {
    const std::size_t before = line.data() - rest_.data();
    done_.append(rest_.substr(0, before)).append(replacement);
    rest_.remove_prefix(before + line.size());
  }
  std::string finish() && { return std::move(done_.append(rest_)); }

 private:
  std::string done_;
  std::string_view rest_;
};

}  // namespace

TripleJoiner::TripleJoiner(const Table& table, const Graph& graph) : table_(table), graph_(graph) {
  if (graph.vertex_count() == 0) return;
  const VertexId first = 0;
  graph_has_triples_ = looks_joined(graph.names_of({&first, 1})[0]);
}

std::optional<std::size_t> TripleJoiner::place_in(const Fields& row) const {
  const std::size_t width = row.size() - (parts - 1);
  if (header_place_) return *header_place_ < width ? header_place_ : std::nullopt;
  if (!table_.allows(width)) return std::nullopt;
  return std::min(table_.vertex_column.value_or(0), width - 1);
}

std::string TripleJoiner::join_header(std::string_view lines) {
  Rewriter rewriter(lines);
  for_each_wide_row(lines, 0, [&](std::string_view line, std::uint64_t, const Fields& row) {
    for (std::size_t i = 0; i + parts <= row.size() && !header_place_; ++i) {
      const auto offset_of = [&](std::string_view word) {
        std::size_t offset = 0;
        while (offset < parts && !is_word(row[i + offset], word)) ++offset;
        return offset;
      };
      const std::array offsets{std::min(offset_of("proc"), offset_of("procedure")),
                               offset_of("block"), offset_of("fact")};
      if (std::count(offsets.begin(), offsets.end(), parts) > 0) continue;
      header_place_ = i;
      offsets_ = offsets;
      rewriter.replace(line, line_with(row, i, "vertex"));
    }
  });
  return std::move(rewriter).finish();
}

/// The rows of a block that may hold a triple.
struct TripleJoiner::Candidates {
  struct Row {
    std::string_view line;
    std::size_t place;
    bool can_be_nothing_else;
  };
  std::vector<Row> rows;
  Names names;  ///< of each row, the first field and then the triple
};

TripleJoiner::Candidates TripleJoiner::find_candidates(const Block& block,
                                                       std::uint64_t header_line) const {
  Candidates found;
  std::string room;
  const auto consider = [&](std::string_view line, std::uint64_t number, const Fields& row) {
    const std::optional<std::size_t> place = place_in(row);
    if (!place) return;
    const auto part = [&](std::size_t which) { return row[*place + offsets_[which]]; };
    found.names.push_back(part(0));
    found.names.push_back(join_name(room, part(0), part(1), part(2)));
    found.rows.push_back({line, *place,
                          graph_has_triples_ && number > header_line &&
                              std::none_of(row.begin(), row.end(), looks_joined)});
  };
  for_each_wide_row(block.text, block.first_line, consider);
  return found;
}

/// `ids` are those of `found.names`.
std::string TripleJoiner::rewrite(const Block& block, const Candidates& found,
                                  const VertexId* ids) {
  Rewriter rewriter(block.text);
  Splitter splitter('\t', false);
  Fields row;
  for (std::size_t i = 0; i < found.rows.size(); ++i) {
    const auto& [line, place, can_be_nothing_else] = found.rows[i];
    const bool first_is_vertex = ids[2 * i] != no_vertex, known = ids[2 * i + 1] != no_vertex;
    if (first_is_vertex || !(known || can_be_nothing_else)) continue;
    splitter.split(line, row);
    rewriter.replace(line, line_with(row, place, found.names[2 * i + 1]));
  }
  return std::move(rewriter).finish();
}

void TripleJoiner::join(std::span<Block> blocks, std::uint64_t header_line) const {
  std::vector<Candidates> found(blocks.size());
  for_each_task(blocks.size(),
                [&](std::size_t i) { found[i] = find_candidates(blocks[i], header_line); });
  Names names;
  std::vector<std::size_t> starts;
  for (const Candidates& candidates : found) {
    starts.push_back(names.size());
    names.append(candidates.names);
  }
  const std::vector<VertexId> ids = graph_.find(names);
  if (ids.empty()) return;
  for_each_task(blocks.size(), [&](std::size_t i) {
    blocks[i].text = rewrite(blocks[i], found[i], ids.data() + starts[i]);
  });
}

}  // namespace sluice::text
