#include "io/text/retyped_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "io/text/number.hpp"
#include "model/graph_data.hpp"
#include "model/name_exchange.hpp"
#include "model/pack_names.hpp"
#include "threads/threads.hpp"

namespace sluice::text {
namespace {

constexpr std::string_view gap = "NA";

/// This rank's names that `matches` accepts, in order: all of them, or at least `enough`.
template <class Matches>
Names select_own(const NameTable& table, Matches matches, std::size_t enough = ~std::size_t{0}) {
  const Names& names = table.own_names();
  const Stretches stretches(names.size());
  std::vector<Names> parts(stretches.size());
  for_each_task(parts.size(), [&](std::size_t part) {
    const Range own = stretches[part];
    for (std::uint64_t i = own.begin; i < own.end && parts[part].size() < enough; ++i) {
      if (matches(names[i])) parts[part].push_back(names[i]);
    }
  });
  Names selected;
  for (const Names& part : parts) {
    if (selected.size() < enough) selected.append(part);
  }
  return selected;
}

/// Collective. The first name that has a twin in plain digits, and that twin; or none.
Names find_twins(const NameTable& table) {
  const Names odd =
      select_own(table, [](std::string_view name) { return plain_spelling(name).has_value(); });
  Names plain, twins;
  for (std::size_t i = 0; i < odd.size(); ++i) plain.push_back(plain_spelling(odd[i]).value_or(""));
  const std::vector<std::uint64_t> ids = table.find(plain);
  const std::size_t first =
      std::ranges::find_if(ids, [](auto id) { return id != no_vertex; }) - ids.begin();
  if (first < ids.size()) {
    twins.push_back(odd[first]);
    twins.push_back(plain[first]);
  }
  return all_gather(table.ranks(), twins);
}

/// Collective. The one name that is not numeric, if there is just one: a gap may also be written as
/// nan, NULL or None.
std::optional<std::string> find_only_word(const NameTable& table) {
  const auto is_word = [](std::string_view name) { return !looks_numeric(name); };
  const Names words = all_gather(table.ranks(), select_own(table, is_word, 2));
  return words.size() == 1 ? std::optional(std::string(words[0])) : std::nullopt;
}

/// Collective.
bool has_gap(const NameTable& table) {
  return table.find(pack_names(1, [](std::uint64_t) { return gap; })).front() != no_vertex;
}

}  // namespace

bool looks_numeric(std::string_view name) {
  const std::size_t first = name.find_first_not_of("+-.");
  return first != name.npos && name[first] >= '0' && name[first] <= '9';
}

std::optional<std::string> plain_spelling(std::string_view name) {
  const auto is_point_or_exponent = [](char byte) {
    return byte == '.' || byte == 'e' || byte == 'E';
  };
  if (name.empty() || name.front() > '9' || std::ranges::none_of(name, is_point_or_exponent)) {
    return std::nullopt;
  }
  const std::optional<double> number = parse_number(name);
  if (!number || !std::isfinite(*number) || *number != std::trunc(*number)) return std::nullopt;
  return fmt::format("{:.0f}", *number);
}

std::string describe_twins(std::string_view plain, std::string_view odd, std::string_view things) {
  return fmt::format(
      "{} and {} are two {}, though they are the same number; if they are meant to be one, write "
      "the columns as text or as integers",
      shown(plain), shown(odd), things);
}

std::optional<std::string> find_retyped_numbers(const Graph& graph) {
  const NameTable &vertices = *graph.data().vertices, &sites = graph.data().sites;
  for (const NameTable* table : {&vertices, &sites}) {
    const Names twins = find_twins(*table);
    if (twins.size() == 0) continue;
    return describe_twins(twins[1], twins[0], table == &sites ? "sites" : "vertices");
  }
  std::optional<std::string> site = sites.size() > 1 ? find_only_word(sites) : std::nullopt;
  if (has_gap(sites)) site = gap;
  if (site) {
    return fmt::format(
        "{} is read as the name of a site, so all the calls and returns that have it match each "
        "other; if it stands for a gap, fill that in",
        shown(*site));
  }
  // Among a few numbers, a word is as likely to be meant.
  constexpr std::uint64_t few = 3;
  const std::optional<std::string> vertex = find_only_word(vertices);
  if (vertex && (vertices.size() > few || (*vertex == gap && vertices.size() > 1))) {
    return fmt::format(
        "{} is read as the name of a vertex, though all the others are numbers; if it stands for a "
        "gap, fill that in or remove the row",
        shown(*vertex));
  }
  return std::nullopt;
}

}  // namespace sluice::text
