// Reading one text input on many ranks.
//
// Rank 0 reads the file and, in each round, deals one block of whole lines to each rank. A rank
// that meets a bad row records it; the next round begins by throwing the error of the earliest
// line. So the error does not depend on the rank count or on where the blocks are cut.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "io/text/dialect.hpp"
#include "io/text/line_source.hpp"
#include "io/text/triples.hpp"

namespace sluice::text {

/// The size of a block, which stays in cache between reading and parsing. Tests lower it.
inline std::size_t block_bytes = std::size_t{1} << 17;

/// Use it inside the communicator's together().
///
///     while (reader.next_round()) reader.for_each_row([&](const Fields& row, auto line) { ... });
class TableReader {
 public:
  using RowVisitor = std::function<void(const Fields&, std::uint64_t line)>;

  /// Collective. `graph` is given if the table has a vertex column.
  TableReader(const std::filesystem::path& file, const Table& table, Communicator ranks,
              const Graph* graph, const TextOptions& options);

  const std::string& file_name() const { return file_name_; }
  const Dialect& dialect() const { return dialect_; }

  /// Collective. False when the file has no more lines.
  bool next_round();
  /// Visits this rank's rows of the round, whose fields are in the table's order and are as many
  /// as it allows. An Error from `visit` rejects the row and ends the visit.
  void for_each_row(const RowVisitor& visit);
  /// Records a bad line of this round, on any one rank. `text` is the part that is at fault.
  void reject(std::uint64_t line, const Error& error, std::string_view text = {});

 private:
  struct Rejection {
    std::uint64_t line;
    Error error;
  };
  void throw_earliest_rejection() const;
  void deal_blocks();
  bool split(std::string_view line, Fields& fields);
  void arrange(std::string_view line, Fields& fields) const;
  Error wrong_width(std::string_view line, std::size_t fields) const;

  std::string file_name_;
  const Table& table_;
  Communicator ranks_;
  std::optional<LineSource> source_;     // on rank 0
  std::optional<TripleJoiner> triples_;  // if the table has a vertex column
  Dialect dialect_;
  std::string block_;
  std::uint64_t block_line_ = 0;  // the number of its first line
  std::optional<Rejection> rejection_;
};

[[noreturn]] void refuse_name(std::string_view name, std::string_view role);

/// Throws unless `name` can name a vertex, site or query.
inline void check_name(std::string_view name, std::string_view role) {
  if (name.empty() || name.front() == '#') refuse_name(name, role);
}

}  // namespace sluice::text
