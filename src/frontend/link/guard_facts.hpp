// Which values have passed a check on every way to a statement.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "frontend/link/expressions.hpp"
#include "frontend/link/must_facts.hpp"
#include "frontend/link/parameter_uses.hpp"

namespace sluice::frontend {

/// A value that a check is made on. All the checks of one kind on one expression share it.
struct Guard {
  Index expression;
  Index check;  ///< indexes Program::checks
  bool is_text;
  Index checks = 0;  ///< how many statements make it
  /// A pointer into the text has passed too. That is not so after a comparison, or for the text
  /// that the checked one was made from.
  bool covers_parts = false;
};

class GuardFacts {
 public:
  GuardFacts(const Program& program, const ParameterUses& uses, const Procedure& procedure);

  const std::vector<Guard>& guards() const { return guards_; }
  const Expressions& expressions() const { return expressions_; }
  /// The guards that a `check` statement is for, each with its variable.
  std::span<const std::pair<Index, Var>> checked_by(Index statement) const;

  const Facts& at_start_of(Index block) const { return starts_[block]; }
  void step(Facts& state, Index statement) const;

  struct Cover {
    Index guard;
    bool is_part;  ///< the variable points somewhere within the text that was checked
  };
  /// The guards that `var` has passed, the latest first.
  std::vector<Cover> covers(const Facts& state, Var var) const;
  /// Those of them that still mean something in the callee. One that writes the text may decode it,
  /// and one that moves the pointer may read past what was compared.
  std::vector<Cover> covers(const Facts& state, const Call& call, std::size_t argument) const;

 private:
  /// That one variable has passed, or with `is_exact` false, whatever is written as it was.
  struct Fact {
    Index guard;
    Var var;
    bool is_exact;
  };

  /// By the result that shows them: what it must be known to be, and the facts that follow.
  using Passes = std::multimap<Var, std::pair<Knowledge, Facts>>;

  Passes find_checks();
  void find_shown(const Block& block, const Passes& passes);
  Index add_guard(Var var, Index check, bool is_text, Facts& facts);
  void find_constant_stores();
  void find_word_ends();
  void forget_changed(Facts& state, Var pointer, const std::vector<Cover>& followed) const;
  void forget_comparisons(Facts& state, Var pointer) const;
  void forget(Facts& state, const Statement& it) const;
  void forget_globals(Facts& state) const;

  const Program& program_;
  const ParameterUses& uses_;
  const Procedure& code_;
  Expressions expressions_{code_};
  std::set<Index> word_ends_;  // expressions
  std::vector<Guard> guards_;
  std::vector<Fact> facts_;
  std::map<std::tuple<Index, Index, bool>, Index> guard_numbers_;
  std::map<std::tuple<Index, Var>, Index> fact_numbers_;
  std::multimap<Index, Index> facts_by_expression_;
  std::map<Index, std::vector<std::pair<Index, Var>>> checked_by_;  // by statement
  std::map<Index, Facts> shown_by_;                                 // by statement
  std::vector<Facts> starts_;                                       // by block
};

}  // namespace sluice::frontend
