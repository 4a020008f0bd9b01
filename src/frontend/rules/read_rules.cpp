#include <array>
#include <utility>

#include "frontend/rules/readers.hpp"

namespace sluice::frontend {
namespace {

Definition read_patterns(const std::string& id, const JsonValue& entry, bool is_built_in) {
  const auto read_list = [&](const std::string& key, const auto& read_item) {
    std::vector<Pattern> patterns;
    for (const JsonValue& item : entry.items(key)) {
      for (Pattern& pattern : read_item(item)) {
        if (!is_built_in) pattern.written_at = item.place();
        patterns.push_back(std::move(pattern));
      }
    }
    return patterns;
  };
  Definition definition{.written = entry, .uses = entry.items("use")};
  definition.own.id = id;
  definition.own.is_built_in = is_built_in;
  definition.own.sources = read_list("sources", [&](const JsonValue& item) {
    return read_source(item, read_threat(entry, Threat::remote));
  });
  definition.own.sinks = read_list("sinks", read_sink);
  definition.own.sanitizers = read_list("sanitizers", read_sanitizer);
  definition.own.checks = read_list("checks", read_check);
  return definition;
}

Definition read_group(const std::string& id, const JsonValue& entry, bool is_built_in) {
  entry.allow_only({"use", "sources", "sinks", "sanitizers", "checks", "threat"});
  return read_patterns(id, entry, is_built_in);
}

Definition read_rule(const std::string& id, const JsonValue& entry, bool is_built_in) {
  entry.allow_only({"title", "help", "level", "cwe", "use", "sources", "sinks", "sanitizers",
                    "checks", "threat", "optional", "parent"});
  Definition definition = read_patterns(id, entry, is_built_in);
  definition.is_rule = true;
  Rule& rule = definition.own;
  constexpr std::array levels{"error", "warning", "note"};
  const auto title = entry.find("title"), level = entry.find("level");
  rule.title = title ? title->text() : id;
  rule.level = level ? levels[level->choice(levels)] : "warning";
  for (const JsonValue& part : entry.items("help")) {
    if (!rule.help.empty()) rule.help += ' ';
    rule.help += part.text();
  }
  if (rule.help.empty()) rule.help = rule.title;
  for (const JsonValue& cwe : entry.items("cwe")) rule.cwes.push_back(cwe.number());
  if (const auto optional = entry.find("optional")) definition.is_optional = optional->truth();
  if (const auto parent = entry.find("parent")) rule.parent = parent->text();
  return definition;
}

}  // namespace

void read_rules(const JsonValue& file, bool is_built_in, Catalogue& catalogue) {
  // The flags are for `sluice scan`.
  file.allow_only({"rules", "groups", "extend", "drop", "enable", "library", "flags"});
  for (const auto& [id, entry] : file.members("groups")) {
    catalogue.define(read_group(id, entry, is_built_in));
  }
  for (const auto& [id, entry] : file.members("rules")) {
    catalogue.define(read_rule(id, entry, is_built_in));
  }
  for (const auto& [id, entry] : file.members("extend")) {
    catalogue.extend(read_group(id, entry, is_built_in));
  }
  for (const JsonValue& id : file.items("drop")) catalogue.drop(id);
  for (const JsonValue& id : file.items("enable")) catalogue.enable(id);
  for (const JsonValue& entry : file.items("library")) {
    const Behaviour behaviour = read_behaviour(entry);
    for (const JsonValue& name : some_items(entry.at("call"))) {
      catalogue.describe(name, behaviour, is_built_in);
    }
  }
}

}  // namespace sluice::frontend
