// Lets a signal handler end a collective computation in good order: the error is thrown at the next
// collective, and from there reaches every rank like any other (see agreement.hpp).
#pragma once

#include <atomic>

#include "sluice/error.hpp"

namespace sluice {

/// Set to interrupt this rank. The Error must live until it is cleared again.
inline std::atomic<const Error*> interruption{nullptr};

inline void throw_if_interrupted() {
  if (const Error* const reason = interruption.load()) throw Error(*reason);
}

}  // namespace sluice
