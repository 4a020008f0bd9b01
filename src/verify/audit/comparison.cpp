#include "verify/audit/comparison.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "io/hdf5/result_layout.hpp"
#include "model/name_exchange.hpp"
#include "verify/audit/plain_sum.hpp"

namespace sluice::verify {
namespace {

namespace layout = result_layout;

/// A sum that the audit found, and for `fast` how far from it a file's may be.
struct Expected {
  double sum;
  double bound = 0;

  bool allows(double stored) const {
    if (!std::isfinite(stored)) return false;  // solve writes no such sum
    if (bound != 0) return std::abs(stored - sum) <= bound;
    return std::bit_cast<std::uint64_t>(stored) == std::bit_cast<std::uint64_t>(sum);
  }
  std::string text() const {
    return bound != 0 ? fmt::format("{} +/- {:.3g}", sum, bound) : fmt::to_string(sum);
  }
};

}  // namespace

std::vector<Discrepancy> share(const Communicator& ranks, const std::vector<Discrepancy>& own) {
  constexpr std::array parts{&Discrepancy::field, &Discrepancy::query, &Discrepancy::item,
                             &Discrepancy::stored, &Discrepancy::found};
  Names texts;
  for (const Discrepancy& discrepancy : own) {
    for (const auto part : parts) texts.push_back(discrepancy.*part);
  }
  texts = all_gather(ranks, texts);
  std::vector<Discrepancy> all(texts.size() / parts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    all[i / parts.size()].*parts[i % parts.size()] = texts[i];
  }
  return all;
}

SumOptions reference_sum(SumOptions stored) {
  return stored.method == Sum::fast ? SumOptions{Sum::exact} : stored;
}

std::vector<Discrepancy> compare_totals(const ResultReader& reader) {
  const ResultHeader& header = reader.header();
  const std::size_t channels = header.channels.size();
  if (channels == 0) return {};
  std::vector sums(channels, PlainSum(reference_sum(header.sum)));
  std::vector<double> allowances(channels);
  ColumnWindow<double> scores = window_on_scores(reader);
  for (std::uint64_t query = 0; query < header.queries; ++query) {
    const std::span<const double> row = scores.rows(query, 1);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      sums[channel].add(query, row[channel]);
      allowances[channel] += error_allowance(row[channel]);
    }
  }
  std::vector<Discrepancy> wrong;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    Expected expected{sums[channel].finish()};
    if (header.sum.method == Sum::fast) {
      expected.bound = static_cast<double>(header.queries) * allowances[channel];
    }
    if (expected.allows(header.totals[channel])) continue;
    wrong.push_back({layout::totals_path, "", header.channels[channel],
                     fmt::to_string(header.totals[channel]), expected.text()});
  }
  return wrong;
}

Comparison::Comparison(const ResultReader& reader)
    : reader_(reader),
      header_(reader.header()),
      reached_(window_on(reader, IntegerColumn::reached, header_.queries)),
      scores_(window_on_scores(reader)),
      first_query_(header_.queries) {
  for (const layout::List& list : layout::lists) {
    const std::optional<ListShape>& shape = header_.*list.shape;
    lists_.emplace_back();
    if (!shape) continue;
    lists_.back() = StoredList{window_on(reader, list.offsets, header_.queries + 1),
                               window_on(reader, list.entries, shape->entries)};
  }
}

void Comparison::keep(std::uint64_t query, Discrepancy discrepancy) {
  discrepancy.query = reader_.read(NameColumn::queries, query, 1)[0];
  first_query_ = query;
  first_ = {std::move(discrepancy)};
}

void Comparison::reached(std::uint64_t query, std::uint64_t count) {
  if (is_too_late(query)) return;
  const std::uint64_t stored = reached_.rows(query, 1)[0];
  if (stored == count) return;
  keep(query, {layout::path_of(IntegerColumn::reached), "", "", std::to_string(stored),
               std::to_string(count)});
}

void Comparison::scores(std::uint64_t query, std::span<const double> found) {
  const std::size_t channels = header_.channels.size();
  for (std::size_t channel = 0; channel < channels && !is_too_late(query); ++channel) {
    Expected expected{found[channel]};
    if (header_.sum.method == Sum::fast) {
      // The stored count is right, or this query would have differed already.
      expected.bound = static_cast<double>(reached_.rows(query, 1)[0]) * found[channels + channel];
    }
    const double stored = scores_.rows(query, 1)[channel];
    if (expected.allows(stored)) continue;
    keep(query, {layout::scores_path, "", header_.channels[channel], fmt::to_string(stored),
                 expected.text()});
  }
}

void Comparison::members(std::size_t list, std::uint64_t query,
                         std::span<const std::uint64_t> found) {
  std::optional<StoredList>& columns = lists_[list];
  if (!columns || is_too_late(query)) return;
  const layout::List& paths = layout::lists[list];
  const auto ends = columns->offsets.rows(query, 2);
  if (ends[1] < ends[0]) {
    return keep(query, {layout::path_of(paths.offsets), "", "end", std::to_string(ends[1]),
                        std::to_string(ends[0] + found.size())});
  }
  // One entry too many shows a difference, and wrong offsets could ask for any number.
  const auto stored = columns->entries.rows(ends[0], std::min(ends[1] - ends[0], found.size() + 1));
  const auto place = static_cast<std::size_t>(
      std::mismatch(stored.begin(), stored.end(), found.begin(), found.end()).first -
      stored.begin());
  if (place == stored.size() && place == found.size()) return;
  const auto name_in = [&](std::span<const std::uint64_t> entries) {
    if (place == entries.size()) return std::string();
    return std::string(reader_.read(paths.names, entries[place], 1)[0]);
  };
  keep(query, {layout::path_of(paths.entries), "", fmt::format("entry {}", place), name_in(stored),
               name_in(found)});
}

std::vector<Discrepancy> Comparison::first(const Communicator& ranks) const {
  const std::uint64_t lowest = ~max_over(ranks, ~first_query_);
  if (lowest == header_.queries) return {};
  return share(ranks, first_query_ == lowest ? first_ : std::vector<Discrepancy>());
}

}  // namespace sluice::verify
