// The tables' names and columns.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "model/fact_row.hpp"

namespace sluice::facts {

struct Column {
  std::string_view FactRow::*field;
  std::vector<std::string_view> words;  ///< by which a header may name it
};

struct Schema {
  FactTable table;
  std::string_view name;
  std::string_view form;  ///< a row as the manual writes it
  std::vector<Column> columns;
};

inline constexpr std::size_t table_count = 10;

/// In the order of FactTable.
const std::array<Schema, table_count>& schemas();

}  // namespace sluice::facts
