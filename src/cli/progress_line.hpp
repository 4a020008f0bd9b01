#pragma once

#include <string>
#include <string_view>

namespace sluice::cli {

/// One line on standard error that is rewritten in place, and shown only on a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted);
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(std::string_view text);
  /// Comes before anything else is printed.
  void clear() { show({}); }

 private:
  bool visible_;
  std::string shown_;
};

}  // namespace sluice::cli
