#include "verify/paths/last_hops.hpp"

#include <algorithm>

namespace sluice::verify {

void LastHops::for_each(Path path, const Visit& visit) {
  returns_.clear();
  search_.graph().for_each_into(path.end, [&](Index number, const Arc& arc) {
    undo_arc(path.context, number, arc, visit);
    if (arc.kind == EdgeKind::ret) returns_.push_back({arc.site, arc.from, number});
  });
  std::sort(returns_.begin(), returns_.end());
  for (std::span<const SitedArc> rest = returns_; !rest.empty();) {
    const std::span<const SitedArc> returns = at_site(rest, rest.front().site);
    undo_calls(path.context, returns, visit);
    rest = rest.subspan(returns.size());
  }
}

void LastHops::undo_arc(Index context, Index number, const Arc& arc, const Visit& visit) const {
  const auto try_from = [&](Index earlier) {
    const Path before{earlier, arc.from};
    if (search_.after(earlier, arc.kind) == context && search_.find(before).is_final) {
      visit({before, number});
    }
  };
  if (!search_.is_outer(context)) return try_from(context);
  for (const Stage stage : {may_return, in_call}) try_from(outer_context(context / 2, stage));
}

void LastHops::undo_calls(Index context, std::span<const SitedArc> returns,
                          const Visit& visit) const {
  for (const SitedArc& call : at_site(calls_, returns.front().site)) {
    const Path before{context, call.from};
    if (!search_.find(before).is_final) continue;
    const Index callee = search_.context_from(search_.graph().arc(call.number).to);
    search_.for_each_return(callee, returns, [&](const SitedArc& back) {
      visit({before, call.number, {callee, back.from}, back.number});
    });
  }
}

}  // namespace sluice::verify
