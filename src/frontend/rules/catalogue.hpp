#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "frontend/rules.hpp"
#include "frontend/rules/json_value.hpp"

namespace sluice::frontend {

/// A rule or a group, as a file has it.
struct Definition {
  JsonValue written;
  bool is_rule = false;
  Rule own{};                     ///< without the patterns of `uses`
  std::vector<JsonValue> uses{};  ///< ids
  bool is_optional = false;       ///< it is checked only if something enables it
};

/// Gathers what the files say, the built-in ones first, and then follows their references.
class Catalogue {
 public:
  /// A user's definition replaces a built-in one with the same id.
  void define(Definition definition);
  void extend(Definition addition) { additions_.push_back(std::move(addition)); }
  void drop(const JsonValue& id) { dropped_.push_back(id); }
  void enable(const JsonValue& id) { enabled_.push_back(id); }
  void describe(const JsonValue& name, const Behaviour& behaviour, bool is_built_in);
  void note_ignored(std::string warning) { set_.ignored.push_back(std::move(warning)); }

  RuleSet resolve() &&;

 private:
  Definition& find(const std::string& id, const JsonValue& reference);
  void gather(const Definition& definition, std::set<const Definition*>& seen, Rule& rule);
  Rule whole(const Definition& definition, std::set<const Definition*> skipped);
  const Definition& parent_of(const Definition& lesser);
  void inherit(const Definition& lesser, const std::set<const Definition*>& skipped, Rule& rule);
  void let_data_through_sanitizers();

  std::map<std::string, Definition> definitions_;
  std::vector<Definition> additions_;
  std::vector<JsonValue> dropped_, enabled_;
  RuleSet set_;
};

bool is_id_character(char character);

}  // namespace sluice::frontend
