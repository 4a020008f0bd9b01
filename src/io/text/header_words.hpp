// What a header's words mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/header.hpp"

namespace sluice::text {

/// Ignores case, spaces, hyphens and underscores.
std::optional<std::size_t> column_named(const Table& table, std::string_view word);

/// What pandas and R write above the row numbers.
inline bool is_index_word(std::string_view word) { return word.empty() || word == "Unnamed: 0"; }

/// Whether enough of a row's fields are documented words, even if it can be data too.
bool has_header_words(const Table& table, const SampleRow& row);

/// Fills in the header's order, channels and unused columns, or says why it cannot.
std::optional<Error> assign_columns(const Table& table, const std::vector<std::string>& words,
                                    Header& header);

}  // namespace sluice::text
