#include "sluice/error.hpp"

#include <string_view>

namespace sluice {
namespace {
constexpr std::string_view fix_lead = "\nFix: ";
}

Error::Error(Fault fault, const std::string& problem, const std::string& fix)
    : std::runtime_error(problem + std::string(fix_lead) + fix),
      fault_(fault),
      problem_length_(problem.size()) {}

std::string Error::problem() const { return {what(), problem_length_}; }

std::string Error::fix() const { return what() + problem_length_ + fix_lead.size(); }

}  // namespace sluice
