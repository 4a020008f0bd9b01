#pragma once

#include <stdexcept>
#include <string>

namespace sluice {

/// What went wrong. Each value is the exit code of the `sluice` command.
enum class Fault {
  bad_input = 2,        ///< bad usage or input
  out_of_resource = 3,  ///< memory, disk space or a size limit
  stopped = 75,         ///< on request, and a checkpoint has the finished work
};

/// The one exception that Sluice throws. A collective call throws the same one on every rank.
class Error : public std::runtime_error {
 public:
  /// `problem` says what happened and where; `fix` is one sentence that says what to do.
  Error(Fault fault, const std::string& problem, const std::string& fix);

  Fault fault() const { return fault_; }
  std::string problem() const;
  std::string fix() const;

 private:
  Fault fault_;
  std::size_t problem_length_;  // what() is the problem, then a line "Fix: ..."
};

}  // namespace sluice
