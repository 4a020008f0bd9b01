// What counts as a finding, and what functions without a body do; docs/rules.md has the file form.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontend/code/knowledge.hpp"
#include "sluice/source_map.hpp"

namespace sluice::frontend {

/// Something that a call takes or gives. As data, a pointer stands for the text behind it too.
struct Operand {
  enum class Kind {
    result,
    argument,
    arguments,  ///< the one at `index`, and all later ones
    va_list,    ///< the values in the va_list at `index`
    fresh,      ///< a pointer to new memory
    kept,       ///< a pointer that the function remembers between calls, as strtok does
    number,     ///< a number that holds no data, as an argument of a callback
  };
  Kind kind = Kind::result;
  std::uint32_t index = 0;  ///< of an argument, from 0
  /// At 1, not the operand itself but the pointers that are stored where it points; and so on.
  std::uint32_t depth = 0;
  /// A pointer to somewhere within the same array, as strchr gives, and not to its start.
  bool is_shifted = false;

  bool operator==(const Operand&) const = default;
};

struct Transfer {
  Operand from, to;
};

/// A function's behaviour, which is used in place of its body. With nothing set, it moves no data.
struct Behaviour {
  /// `to` becomes a pointer to where `from` points. These take effect first.
  std::vector<Transfer> pointers;
  /// The text behind `to` is copied from `from` with its structure: fields, and pointers too.
  std::optional<Transfer> copy;
  /// Data goes from `from` to `to`: to the result, or else into the memory behind `to`.
  std::vector<Transfer> flows;
  /// What was behind this pointer before the call is gone.
  std::optional<Operand> overwrites;
  /// The argument that limits `copy` and `overwrites` to so many bytes. Without one, they cover a
  /// whole string.
  std::optional<Operand> size;

  /// The argument that is a format of printf's or of scanf's, for the arguments after it.
  std::optional<Operand> prints, scans;
  /// The argument that names a function or a global, to which the result points.
  std::optional<Operand> finds;
  /// What reports call Operand::Kind::kept. Functions that have the same words share it.
  std::string keeps;
  /// What the result is a descriptor of.
  enum class Opened { nothing, file, socket };
  Opened opens = Opened::nothing;

  struct Callback {
    Operand function;
    std::vector<Operand> arguments;
    std::optional<Operand> result;  ///< gets the pointer that it returns
    bool is_concurrent = false;     ///< it may run at any later time
  };
  std::optional<Callback> calls;
};

/// Where a rule applies.
struct Pattern {
  enum class Kind {
    call,       ///< `operand` of each call to `function`
    parameter,  ///< sources only: parameter `operand.index`, inside the body of `function`
    variable,   ///< sources only: `variable`, a local of `function` or, if that is empty, a global
  };
  Kind kind = Kind::call;
  std::string function;
  Operand operand{};
  std::string variable{};
  /// For a source, where its data comes from, such as "the environment". May be empty.
  std::string origin{};
  /// The file and the place in it; empty for a built-in pattern.
  std::string written_at{};
  /// For a source, the descriptor that it reads, which is -1 when nothing is read.
  std::optional<Operand> descriptor{};
  Threat threat = Threat::remote;  ///< of a source
  /// For a source: it is remote if its first argument is one of these, where `*` ends a prefix.
  std::vector<std::string> remote_names{};

  /// For a sink: the operand that names the program to run, and the calls that count.
  enum class Programs { all, fixed, open };
  std::optional<Operand> program{};
  Programs programs = Programs::all;
  /// For a sink: the operand that must be an array of a fixed length.
  std::optional<Operand> array{};

  /// For a check: what is known of the result where it has passed.
  Knowledge passes = 0;
  /// For a check: the operand that must be a string constant.
  std::optional<Operand> constant{};
  /// For a check: the functions of which one must have made the text.
  std::vector<std::string> after{};
};

struct Rule {
  std::string id;  ///< letters, digits, '-', '_' and '.'
  std::string title, help;
  std::string level;  ///< "error", "warning" or "note"
  std::vector<std::uint32_t> cwes;
  std::string parent{};  ///< as in SourceMap::Rule
  bool is_built_in = false;
  /// A sanitizer's operand is clean after the call, for this rule alone.
  std::vector<Pattern> sources, sinks, sanitizers;
  /// A check's operand is clean on the branch where it has passed.
  std::vector<Pattern> checks{};
  /// It differs from its parent only in its sinks, so one part of the graph serves both.
  bool shares_part = false;
};

struct RuleSet {
  std::vector<Rule> rules;  ///< by id
  /// By name. A built-in one gives way to a body in the program; a user's replaces the body.
  std::map<std::string, Behaviour, std::less<>> built_in_functions, user_functions;
  /// A warning for each entry of a user's file that cannot be honoured.
  std::vector<std::string> ignored;
  std::string built_in_sha256{};  ///< of the built-in files' text
  /// The id of every rule, with those that are dropped, or optional and not enabled.
  std::vector<std::string> all_ids{};
};

}  // namespace sluice::frontend
