#include "io/text/table_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "io/text/characters.hpp"
#include "parallel/collectives.hpp"

namespace sluice::text {
namespace {

constexpr std::size_t max_sample_rows = 1000;
constexpr std::uint64_t header_not_found_yet = ~std::uint64_t{0};

/// Moves past the comments at the top, then gives the lines that the dialect is settled from.
std::string_view peek_opening(LineSource& source) {
  for (auto line = source.peek(1); !line.empty(); line = source.peek(1)) {
    const std::string_view text = line.substr(0, line.size() - 1);
    if (is_row(text) || text_error(text)) break;
    source.consume(line);
  }
  const std::string_view lines = source.peek(max_line_bytes);
  std::string_view rest = lines;
  for (std::size_t rows = 0; rows < max_sample_rows && !rest.empty();) {
    rows += is_row(pop_line(rest)) ? 1 : 0;
  }
  return lines.substr(0, lines.size() - rest.size());
}

/// The rows up to the first line that is not text, which is reported in its turn.
std::vector<Line> rows_of(std::string_view lines, std::uint64_t number) {
  std::vector<Line> rows;
  for (; !lines.empty(); ++number) {
    const std::string_view line = pop_line(lines);
    if (text_error(line)) break;
    if (is_row(line)) rows.push_back({number, line});
  }
  return rows;
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& file, const Table& table, Communicator ranks,
                         const Graph* graph, const TextOptions& options)
    : file_name_(display_name(file)), table_(table), ranks_(std::move(ranks)) {
  if (ranks_.is_root()) source_.emplace(file);
  const auto opening =
      broadcast<char>(ranks_, source_ ? peek_opening(*source_) : std::string_view());
  const std::uint64_t first_line = max_over(ranks_, source_ ? source_->line() : 0);
  std::string lines(opening.begin(), opening.end());
  const auto settle = [&] {
    dialect_ = settle_dialect(file_name_, rows_of(lines, first_line), table, graph, options);
  };
  if (graph != nullptr) {
    triples_.emplace(table, *graph);
    if (options.header != false) lines = triples_->join_header(lines);
    lines = triples_->join(lines, first_line, header_not_found_yet);
  }
  settle();
  if (triples_) {
    // A mistyped triple in the first row would have set the width of all the others.
    std::string joined = triples_->join(lines, first_line, dialect_.header_line);
    if (std::exchange(lines, joined) != joined) settle();
  }
  if (ranks_.is_root() && options.on_note) {
    for (const std::string& note : dialect_.notes) options.on_note(note);
  }
}

bool TableReader::next_round() {
  throw_earliest_rejection();
  deal_blocks();
  if (triples_) block_ = triples_->join(block_, block_line_, dialect_.header_line);
  return max_over(ranks_, block_.size()) > 0;
}

void TableReader::throw_earliest_rejection() const {
  const std::uint64_t earliness = rejection_ ? ~rejection_->line : 0;
  if (max_over(ranks_, earliness) == earliness && rejection_) throw Error(rejection_->error);
  throw_if_any_failed(ranks_);  // before rank 0 can meet a later fault in the file
}

void TableReader::deal_blocks() {
  Parcels<char> blocks{{}, {0}};
  std::vector<std::uint64_t> first_lines(ranks_.size());
  for (std::uint64_t& first_line : first_lines) {
    if (source_) {
      first_line = source_->line();
      try {
        const std::string_view lines = source_->peek(block_bytes);
        blocks.items.insert(blocks.items.end(), lines.begin(), lines.end());
        source_->consume(lines);
      } catch (const Error&) {
        // The blocks before it may hold an earlier fault, so this one waits for the next round.
        if (blocks.items.empty()) throw;
      }
    }
    blocks.starts.push_back(blocks.items.size());
  }
  block_line_ = swap_counts(ranks_, std::move(first_lines)).front();
  all_to_all_into(ranks_, blocks.spans(), [&](std::uint64_t bytes) {
    block_.resize(bytes);
    return block_.data();
  });
}

void TableReader::for_each_row(const RowVisitor& visit) {
  std::string_view rest = block_;
  Fields fields;
  for (std::uint64_t number = block_line_; !rest.empty(); ++number) {
    std::string_view line = dialect_.splitter.split_bare_line(rest, fields);
    const bool bare = !line.empty();
    if (bare) {
      rest.remove_prefix(line.size() + 1);
    } else if (const std::optional<Error> error = text_error(line = pop_line(rest))) {
      rejection_ = {number, located(file_name_, number, *error)};
      return;
    }
    try {
      if (number <= dialect_.header_line || !(bare || split(line, fields))) continue;
      arrange(line, fields);
      visit(fields, number);
    } catch (const Error& error) {
      reject(number, error, line);
      return;
    }
  }
}

/// False if the line holds no data.
bool TableReader::split(std::string_view line, Fields& fields) {
  if (!is_row(line)) return false;
  if (const Flaw flaw = dialect_.splitter.split(line, fields); flaw != Flaw::none) {
    throw dialect_.splitter.explain(flaw, line);
  }
  return !fields.empty();
}

void TableReader::arrange(std::string_view line, Fields& fields) const {
  // Elsewhere a second header fails as an unknown vertex, but in a graph it could be an edge.
  if (!table_.vertex_column && dialect_.header_line != 0 && trim(line) == dialect_.header_text) {
    throw Error(Fault::bad_input,
                fmt::format("the header of line {} is repeated", dialect_.header_line),
                "Remove this line, or pass --header no if both are data.");
  }
  const std::size_t width = fields.size();
  if (!dialect_.order.arrange(fields) || !table_.allows(fields.size())) {
    throw wrong_width(line, width);
  }
}

Error TableReader::wrong_width(std::string_view line, std::size_t fields) const {
  const std::string found =
      fmt::format("split at {}, {} has {} field{}", dialect_.splitter.separator_name(),
                  shown(trim(line)), fields, fields == 1 ? "" : "s");
  if (dialect_.order.places.empty() || fields <= dialect_.order.width) {
    return {Fault::bad_input, fmt::format("{}, but a row is `{}`", found, table_.form),
            table_.tabs_only
                ? "Write each row in that form, with a tab between fields."
                : "Write each row in that form, or choose the separator with --separator."};
  }
  const bool may_be_decimal = table_.has_channels && dialect_.splitter.separator() == ',';
  return {Fault::bad_input,
          fmt::format("{}, but the header has {}{}", found, dialect_.order.width,
                      may_be_decimal ? "; a decimal comma would cause this" : ""),
          "Give each column a name in the header, and put quotes round a name that holds the "
          "separator."};
}

void TableReader::reject(std::uint64_t line, const Error& error, std::string_view text) {
  if (rejection_ && rejection_->line <= line) return;
  // The real cause may be a wrong guess about the dialect.
  std::string fix = error.fix();
  fix.pop_back();
  const auto is_other_separator = [&](char byte) {
    return (byte == ' ' || byte == ',' || byte == ';') && byte != dialect_.splitter.separator();
  };
  text = trim(text);
  if (dialect_.separator_in_doubt && fix.find("--separator") == std::string::npos &&
      std::any_of(text.begin(), text.end(), is_other_separator)) {
    fix += fmt::format("; if the file is not split at {}, pass --separator",
                       dialect_.splitter.separator_name());
  }
  if (dialect_.header_in_doubt && line == dialect_.first_row_line) {
    fix += "; if this is a header, pass --header yes";
  }
  rejection_ = {line, located(file_name_, line, {error.fault(), error.problem(), fix + '.'})};
}

void refuse_name(std::string_view name, std::string_view role) {
  if (name.empty()) {
    throw Error(Fault::bad_input, fmt::format("the {} is missing", role), "Fill in the field.");
  }
  throw Error(Fault::bad_input, fmt::format("the {} {} starts with #", role, shown(name)),
              "Rename it, or put a comment on a line of its own.");
}

}  // namespace sluice::text
