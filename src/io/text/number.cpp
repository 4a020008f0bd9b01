#include "io/text/number.hpp"

#include <charconv>
#include <limits>
#include <locale>
#include <sstream>
#include <string>

namespace sluice::text {
namespace {

/// from_chars gives no value outside the range, nor says at which end. A stream rounds an
/// underflow, and fails only on overflow.
double round_out_of_range(std::string_view number) {
  std::istringstream stream{std::string(number)};
  stream.imbue(std::locale::classic());
  double value = 0;
  return stream >> value ? value : value * std::numeric_limits<double>::infinity();
}

}  // namespace

std::optional<double> parse_number(std::string_view field) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  double value = 0;
  const char* const end = field.data() + field.size();
  const auto [stop, status] = std::from_chars(field.data(), end, value);
  if (stop != end || status == std::errc::invalid_argument) return std::nullopt;
  return status == std::errc::result_out_of_range ? round_out_of_range(field) : value;
}

bool is_number_with_comma(std::string_view field) {
  std::string digits(field);
  const bool has_comma = std::erase(digits, ',') > 0;
  std::erase(digits, '.');
  return has_comma && parse_number(digits).has_value();
}

}  // namespace sluice::text
