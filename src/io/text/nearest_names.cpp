// Edits are counted as in the optimal string alignment distance: a byte inserted, dropped or
// replaced, or two neighbours swapped. A change of case is free.
#include "io/text/nearest_names.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "model/name_exchange.hpp"

namespace sluice::text {
namespace {

constexpr std::size_t max_suggestions = 3;
constexpr std::size_t max_edits = 3;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Branches only at a difference, so for a few edits the time is linear in the length.
bool within_edits(std::string_view a, std::string_view b, std::size_t edits) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > edits) return false;
  const std::size_t common =
      std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same_letter).first - a.begin();
  a.remove_prefix(common);
  b.remove_prefix(common);
  if (a.empty() || b.empty()) return true;
  if (edits == 0) return false;
  const bool swapped =
      a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
  return within_edits(a.substr(1), b.substr(1), edits - 1) ||
         within_edits(a.substr(1), b, edits - 1) || within_edits(a, b.substr(1), edits - 1) ||
         (swapped && within_edits(a.substr(2), b.substr(2), edits - 1));
}

}  // namespace

Names nearest_names(const NameTable& names, std::string_view typed) {
  const Names& own = names.own_names();
  // With more edits than this, a short name would be near to everything.
  const std::size_t most_edits = std::min(max_edits, (typed.size() + 2) / 4);
  Names nearest;
  for (std::size_t edits = 0; edits <= most_edits && nearest.empty(); ++edits) {
    Names found;
    for (std::size_t i = 0; i < own.size() && found.size() < max_suggestions; ++i) {
      if (within_edits(typed, own[i], edits)) found.push_back(own[i]);
    }
    found = all_gather(names.ranks(), found);
    for (std::size_t i = 0; i < std::min(found.size(), max_suggestions); ++i) {
      nearest.push_back(found[i]);
    }
  }
  return nearest;
}

Error unknown_vertex(std::string_view typed, const Names& nearest, std::string_view other_way_out) {
  std::string problem = fmt::format("the graph has no vertex {}", shown(typed));
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    problem += (i == 0 ? "; did you mean " : " or ") + shown(nearest[i]);
  }
  if (!nearest.empty()) problem += '?';
  const char* const hint =
      is_plain_ascii(typed) ? "" : " (two names that look alike can differ in their bytes)";
  return {Fault::bad_input, problem,
          fmt::format("Spell the name as the graph does{}{}.", hint, other_way_out)};
}

}  // namespace sluice::text
