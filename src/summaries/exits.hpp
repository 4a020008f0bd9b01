#pragma once

#include "summaries/call_sites.hpp"

namespace sluice {

/// A return that some entry reaches.
struct Exit {
  Index gate;  ///< one that the same entries reach as its own; most often the lowest
  Index to;    ///< a local id
};

/// By site, in no fixed order. `facts` are by gate, and ascend by group.
DeviceCsr<Exit> find_exits(const CallSites& sites, const DeviceCsr<Fact>& facts);

}  // namespace sluice
