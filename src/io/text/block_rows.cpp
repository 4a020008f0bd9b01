#include "io/text/block_rows.hpp"

#include <fmt/format.h>

#include "io/text/characters.hpp"

namespace sluice::text {

bool BlockRows::split_other_line() {
  line_ = pop_line(rest_);
  if (const std::optional<Error> error = text_error(line_)) {
    bad_line_ = {number_, *error, std::nullopt};
    rest_ = {};
    return false;
  }
  if (number_ <= dialect_.header_line || !is_row(line_)) return false;
  if (const Flaw flaw = splitter_.split(line_, fields_); flaw != Flaw::none) {
    throw splitter_.explain(flaw, line_);
  }
  return !fields_.empty();
}

void BlockRows::check_is_not_header() const {
  // Elsewhere a second header fails as an unknown vertex, but in a graph it could be an edge.
  if (table_.vertex_column || trim(line_) != dialect_.header_text) return;
  throw Error(Fault::bad_input,
              fmt::format("the header of line {} is repeated", dialect_.header_line),
              "Remove this line, or pass --header no if both are data.");
}

void BlockRows::refuse_width(std::size_t fields) const {
  const std::string found =
      fmt::format("split at {}, {} has {} field{}", splitter_.separator_name(), shown(trim(line_)),
                  fields, fields == 1 ? "" : "s");
  if (dialect_.order.places.empty() || fields <= dialect_.order.width) {
    throw Error{Fault::bad_input, fmt::format("{}, but a row is `{}`", found, table_.form),
                table_.tabs_only
                    ? "Write each row in that form, with a tab between fields."
                    : "Write each row in that form, or choose the separator with --separator."};
  }
  const bool may_be_decimal = table_.has_channels && splitter_.separator() == ',';
  throw Error{Fault::bad_input,
              fmt::format("{}, but the header has {}{}", found, dialect_.order.width,
                          may_be_decimal ? "; a decimal comma would cause this" : ""),
              "Give each column a name in the header, and put quotes round a name that holds the "
              "separator."};
}

}  // namespace sluice::text
