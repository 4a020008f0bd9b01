#include "frontend/link/guard_facts.hpp"

#include <algorithm>

#include "frontend/link/check_subjects.hpp"

namespace sluice::frontend {

using Op = Statement::Op;

GuardFacts::GuardFacts(const Program& program, const ParameterUses& uses,
                       const Procedure& procedure)
    : program_(program), uses_(uses), code_(procedure), starts_(procedure.blocks.size()) {
  const Passes passes = find_checks();
  for (const Block& block : code_.blocks) find_shown(block, passes);
  if (shown_by_.empty()) return;
  find_constant_stores();
  find_word_ends();
  starts_ = find_must_facts(code_, [&](Facts& state, Index statement) { step(state, statement); });
}

Index GuardFacts::add_guard(Var var, Index check, bool is_text, Facts& facts) {
  var = expressions_.origin(var);
  const Index expression = expressions_.of(var);
  const auto [known, is_new] =
      guard_numbers_.try_emplace({expression, check, is_text}, Index(guards_.size()));
  if (is_new) guards_.push_back({expression, check, is_text});
  const Index guard = known->second;
  for (const bool is_exact : {true, false}) {
    const auto [fact, is_first] =
        fact_numbers_.try_emplace({guard, is_exact ? var : no_var}, Index(facts_.size()));
    if (is_first) {
      facts_.push_back({guard, var, is_exact});
      facts_by_expression_.emplace(expression, fact->second);
    }
    add_fact(facts, fact->second);
  }
  return guard;
}

GuardFacts::Passes GuardFacts::find_checks() {
  Passes passes;
  for (const auto& [statement, subjects] : find_check_subjects(program_, code_, expressions_)) {
    const Statement& check = code_.statements[statement];
    const bool is_text = check.content == Content::pointer;
    Facts facts;
    for (const Var subject : subjects) {
      const Index guard = add_guard(subject, check.what, is_text, facts);
      ++guards_[guard].checks;
      guards_[guard].covers_parts |=
          is_text && subject == check.from && !program_.checks[check.what].is_comparison;
      checked_by_[statement].emplace_back(guard, subject);
    }
    passes.emplace(check.to, std::pair(Knowledge(check.offset), std::move(facts)));
  }
  return passes;
}

void GuardFacts::find_shown(const Block& block, const Passes& passes) {
  std::vector<Facts> by_way;
  Index last_of_ways = no_index;
  for (Index i = block.first_statement; i < block.end_statement; ++i) {
    const Statement& it = code_.statements[i];
    if (it.op != Op::assume) continue;
    if (it.bytes != 0) {
      by_way.resize(it.bytes);
      last_of_ways = i;
    }
    Facts& facts = it.bytes == 0 ? shown_by_[i] : by_way[it.offset];
    if (program_.is_bound(it)) add_guard(it.from, program_.bounds, false, facts);
    for (auto [pass, end] = passes.equal_range(it.from); pass != end; ++pass) {
      if (!implies(it.what, pass->second.first)) continue;
      for (const Index fact : pass->second.second) add_fact(facts, fact);
    }
  }
  if (by_way.empty()) return;
  Facts& always = shown_by_[last_of_ways] = by_way.front();
  for (const Facts& facts : by_way) always = common_facts(always, facts);
}

/// Every store erases first, and only one of a constant adds no data after that.
void GuardFacts::find_constant_stores() {
  std::multimap<std::pair<Index, std::uint32_t>, Index> by_place;
  for (Index number = 0; number < facts_.size(); ++number) {
    const Guard& guard = guards_[facts_[number].guard];
    const Expressions::Node& node = expressions_[guard.expression];
    if (!guard.is_text && !facts_[number].is_exact && node.op == Op::load)
      by_place.emplace(std::pair(node.parent, node.bytes), number);
  }
  for (Index i = 0; i < code_.statements.size(); ++i) {
    const Statement& it = code_.statements[i];
    if (it.op != Op::erase) continue;
    for (auto [fact, end] = by_place.equal_range({expressions_.of(it.to), it.bytes}); fact != end;
         ++fact)
      add_fact(shown_by_[i], fact->second);
  }
}

/// After `line[n] = 0`, a check of `line` does not read as far as `line + n + 1`.
void GuardFacts::find_word_ends() {
  for (const Statement& it : code_.statements) {
    if (it.op != Op::erase || it.bytes != 0) continue;
    const Index end = expressions_.of(it.to);
    if (expressions_[end].op == Op::shift) word_ends_.insert(end);
  }
}

std::span<const std::pair<Index, Var>> GuardFacts::checked_by(Index statement) const {
  const auto found = checked_by_.find(statement);
  if (found == checked_by_.end()) return {};
  return found->second;
}

std::vector<GuardFacts::Cover> GuardFacts::covers(const Facts& state, Var var) const {
  std::vector<Cover> found;
  if (state.empty() || var == no_var) return found;
  for (Var outer = var; outer != no_var; outer = expressions_.whole(outer)) {
    const Index expression = expressions_.of(outer);
    const Var own = expressions_.origin(outer);
    for (auto [entry, end] = facts_by_expression_.equal_range(expression); entry != end; ++entry) {
      const Fact& fact = facts_[entry->second];
      const Guard& guard = guards_[fact.guard];
      // What was loaded before the value that was checked may differ from it.
      const bool is_same =
          fact.is_exact ? own == fact.var : own >= fact.var || !expressions_[expression].has_load;
      if (is_same && (outer == var || guard.covers_parts) &&
          std::ranges::binary_search(state, entry->second) &&
          std::ranges::count(found, fact.guard, &Cover::guard) == 0) {
        found.push_back({fact.guard, outer != var});
      }
    }
    if (word_ends_.contains(expression)) break;
  }
  std::ranges::sort(found, std::greater(), &Cover::guard);
  return found;
}

std::vector<GuardFacts::Cover> GuardFacts::covers(const Facts& state, const Call& call,
                                                  std::size_t argument) const {
  std::vector<Cover> found = covers(state, call.arguments[argument].var);
  const PointerUse use = found.empty() ? PointerUse() : uses_.of(call, argument);
  std::erase_if(found, [&](const Cover& cover) {
    const Guard& guard = guards_[cover.guard];
    return guard.is_text &&
           (use.writes || (use.moves && program_.checks[guard.check].is_comparison));
  });
  return found;
}

/// `followed` are the guards whose copies get the write too.
void GuardFacts::forget_changed(Facts& state, Var pointer,
                                const std::vector<Cover>& followed) const {
  const Index written = expressions_.of(pointer);
  std::erase_if(state, [&](Index number) {
    const Fact& fact = facts_[number];
    const Guard& guard = guards_[fact.guard];
    if (expressions_[guard.expression].root != expressions_[written].root) return false;
    if (!fact.is_exact && expressions_.changes(written, guard.expression)) return true;
    // A later check would clean the copy again, before it is known to have passed.
    return guard.is_text && expressions_.overlap(written, guard.expression) &&
           (guard.checks > 1 || std::ranges::count(followed, fact.guard, &Cover::guard) == 0);
  });
  forget_comparisons(state, pointer);
}

/// A comparison was seldom meant as a guard, so it gives way to a write through any possible alias.
/// Even a constant can join the text to what follows it.
void GuardFacts::forget_comparisons(Facts& state, Var pointer) const {
  const Index written = expressions_.of(pointer);
  const bool may_be_anywhere = !expressions_.names_its_memory(written);
  std::erase_if(state, [&](Index number) {
    const Guard& guard = guards_[facts_[number].guard];
    return program_.checks[guard.check].is_comparison &&
           (may_be_anywhere || expressions_.overlap(written, guard.expression));
  });
}

void GuardFacts::forget_globals(Facts& state) const {
  std::erase_if(state, [&](Index number) {
    const Fact& fact = facts_[number];
    const Guard& guard = guards_[fact.guard];
    const Expressions::Node& node = expressions_[guard.expression];
    return expressions_[node.root].op == Op::global && (!fact.is_exact || !node.has_load);
  });
}

void GuardFacts::forget(Facts& state, const Statement& it) const {
  if (it.op == Op::store || it.op == Op::copy) forget_changed(state, it.to, covers(state, it.to));
  if (it.op == Op::erase) forget_comparisons(state, it.to);
  if (it.op != Op::call) return;
  const Call& call = code_.calls[it.what];
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Var argument = call.arguments[i].var;
    if (argument != no_var && uses_.of(call, i).writes) forget_changed(state, argument, {});
  }
  forget_globals(state);
}

void GuardFacts::step(Facts& state, Index statement) const {
  const Statement& it = code_.statements[statement];
  if (!state.empty()) forget(state, it);
  const auto shown = shown_by_.find(statement);
  if (shown == shown_by_.end()) return;
  for (const Index fact : shown->second) add_fact(state, fact);
}

}  // namespace sluice::frontend
