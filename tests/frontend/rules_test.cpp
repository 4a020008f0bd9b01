#include <algorithm>
#include <fstream>
#include <functional>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "frontend/rules/load_rules.hpp"
#include "sluice/error.hpp"

namespace sluice::frontend {
namespace {

namespace fs = std::filesystem;
using Kind = Operand::Kind;
using testing::ElementsAre;
using testing::HasSubstr;

class Rules : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  /// The files are named 0.json, 1.json and so on.
  RuleSet load(std::initializer_list<std::string> texts) const {
    std::vector<fs::path> files;
    for (const std::string& text : texts) {
      files.push_back(folder_ / fmt::format("{}.json", files.size()));
      std::ofstream(files.back()) << text;
    }
    return load_rules(files);
  }

  std::string refusal(std::initializer_list<std::string> texts) const {
    try {
      load(texts);
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::bad_input);
      return error.problem();
    }
    return "accepted";
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / fmt::format("sluice-rules-{}", getpid());
};

std::vector<std::string> ids(const RuleSet& set) {
  std::vector<std::string> all(set.rules.size());
  std::transform(set.rules.begin(), set.rules.end(), all.begin(), std::mem_fn(&Rule::id));
  return all;
}

std::size_t count(const std::vector<Pattern>& patterns, const std::string& function) {
  return std::count_if(patterns.begin(), patterns.end(),
                       [&](const Pattern& pattern) { return pattern.function == function; });
}

TEST_F(Rules, FiveAreOnAndNeverWarn) {
  const RuleSet set = load({});
  EXPECT_THAT(ids(set), ElementsAre("argument-injection", "command-injection", "format-string",
                                    "path-traversal", "sql-injection"));
  EXPECT_THAT(describe_unmatched(set, {}), ElementsAre());
}

TEST_F(Rules, ARuleWithABuiltInIdReplacesIt) {
  const RuleSet set = load({R"({"rules": {"command-injection": {"title": "Mine", "cwe": 77,
      "help": ["One.", "Two."], "sinks": {"call": "run", "at": "*arg12"}}}})"});
  EXPECT_TRUE(set.rules.at(0).sinks.empty()) << "the lesser rule has no sinks of its own";
  const Rule& rule = set.rules.at(1);
  EXPECT_EQ(rule.title, "Mine");
  EXPECT_EQ(rule.help, "One. Two.");
  EXPECT_EQ(rule.level, "warning");
  EXPECT_THAT(rule.cwes, ElementsAre(77));
  EXPECT_TRUE(rule.sources.empty());
  ASSERT_EQ(rule.sinks.size(), 1U);
  EXPECT_EQ(rule.sinks[0].operand, (Operand{Kind::argument, 12, true}));
}

TEST_F(Rules, FilesCombineInAnyOrderAndGroupsCountOnce) {
  const std::string defines = R"({"groups": {"a": {"use": ["b", "environment"]}, "b": {"use": "a"}},
                                  "rules": {"all": {"use": ["a", "command-injection"]}}})";
  const std::string changes = R"({"extend": {"b": {"sinks": {"call": "run", "at": "arg0"}}},
                                  "drop": ["command-injection", "sockets"]})";
  for (const RuleSet& set : {load({defines, changes}), load({changes, defines})}) {
    EXPECT_THAT(ids(set), ElementsAre("all", "format-string", "path-traversal", "sql-injection"));
    EXPECT_EQ(count(set.rules[0].sinks, "run"), 1U);
    EXPECT_EQ(count(set.rules[0].sinks, "system"), 1U);
    EXPECT_EQ(count(set.rules[0].sources, "getenv"), 1U);
    EXPECT_EQ(count(set.rules[1].sources, "recv"), 0U);
  }
}

TEST_F(Rules, ALesserRuleFollowsItsParent) {
  using Programs = Pattern::Programs;
  const auto programs_of = [](const Rule& rule) {
    return std::ranges::find(rule.sinks, "execv", &Pattern::function)->programs;
  };
  const RuleSet set = load({R"({"rules": {"mine": {"use": "command-injection"}},
      "extend": {"command-injection": {"sanitizers": {"call": "quote", "at": "return"}}}})"});
  const Rule &lesser = set.rules.at(0), &parent = set.rules.at(1), &user = set.rules.at(3);
  EXPECT_EQ(count(lesser.sanitizers, "quote"), 1U);
  EXPECT_EQ(count(lesser.sinks, "system"), 0U);
  EXPECT_EQ(programs_of(lesser), Programs::fixed);
  EXPECT_EQ(programs_of(parent), Programs::open);
  EXPECT_EQ(programs_of(user), Programs::all);
  const Rule borrower = load({R"({"rules": {"a": {"use": "argument-injection"}}})"}).rules.at(0);
  EXPECT_EQ(count(borrower.sources, "getenv"), 1U);
  EXPECT_EQ(programs_of(borrower), Programs::fixed);
  // A file that already had a rule of that name still gets every call from command-injection.
  EXPECT_EQ(programs_of(load({R"({"rules": {"argument-injection": {}}})"}).rules.at(1)),
            Programs::all);
}

TEST_F(Rules, AnOptionalRuleIsOffUntilEnabled) {
  EXPECT_EQ(ids(load({R"({"enable": "array-index"})"})).at(1), "array-index");
  EXPECT_EQ(ids(load({R"({"enable": "array-index", "drop": "array-index"})"})), ids(load({})));
  EXPECT_EQ(ids(load({R"({"groups": {"array-index": {}}})"})), ids(load({})));
}

TEST_F(Rules, ABomCrlfAndCommentsChangeNothing) {
  for (const std::string end : {"\r\n", "\r", "\n"}) {
    const RuleSet set = load({fmt::format(
        "\xEF\xBB\xBF// ours{0}{{ /* noisy */{0}\"drop\": \" path-traversal\" }}{0}", end)});
    EXPECT_THAT(ids(set), ElementsAre("argument-injection", "command-injection", "format-string",
                                      "sql-injection"));
  }
}

TEST_F(Rules, AFaultIsNamedWithItsPlace) {
  const auto rule = [](const std::string& body) { return R"({"rules": {"r": {)" + body + "}}}"; };
  const auto function = [](const std::string& body) {
    return R"({"library": [{"call": "f", )" + body + "}]}";
  };
  const std::pair<std::string, std::string> faults[] = {
      {"", "parse error at line 1"},
      {"{\n\"drop\": [],\n}", "parse error at line 3"},
      {"[]", "expected an object in braces, but found a list"},
      {R"({"rule": {}})", R"(unknown key "rule")"},
      {R"({"drop": [], "drop": []})", R"(one object has the key "drop" twice)"},
      {R"({"drop": "sql"})", R"(drop: there is no rule or group "sql")"},
      {R"({"extend": {"sql": {}}})", R"(extend.sql: there is no rule or group "sql")"},
      {R"({"groups": {"g": {"use": ["x"]}}})", "groups.g.use[0]: there is no rule or group"},
      {R"({"rules": {"a b": {}}})", R"(rules.a b: "a b" cannot be an id)"},
      {R"({"rules": {"files": {}}})", "rules.files: files is a built-in group"},
      {R"({"drop": ["command-injection", "format-string", "path-traversal", "sql-injection"]})",
       "drop[3]: no rule is left"},
      {rule(R"("level": "high")"), R"(rules.r.level: unknown word "high")"},
      {rule(R"("parent": "untrusted")"), "rules.r.parent: untrusted is a group"},
      {rule(R"("parent": "r")"), "rules.r.parent: r is a lesser rule itself"},
      {rule(R"("cwe": -1)"), "rules.r.cwe: expected a whole number"},
      {rule(R"("sinks": [{"call": "f"}])"), R"(rules.r.sinks[0]: the key "at" is missing)"},
      {rule(R"("sinks": {"call": [], "at": "arg0"})"), "rules.r.sinks.call: the list is empty"},
      {rule(R"("sinks": {"call": "f", "at": "return"})"), R"(rules.r.sinks.at: "return" is not)"},
      {rule(R"("sinks": {"call": "f", "at": "arg4294967296"})"), "rules.r.sinks.at: \"arg42"},
      {rule(R"("sources": {"inside": "f", "at": "*arg0"})"), "rules.r.sources.at: \"*arg0"},
      {rule(R"("sources": {"variable": "v", "threat": "far"})"),
       R"(rules.r.sources.threat: unknown word "far")"},
      {rule(R"("checks": {"call": "f", "at": "arg0"})"), R"(rules.r.checks: the key "returns" is)"},
      {rule(R"("checks": {"call": "f", "at": "arg0", "returns": 0})"),
       "rules.r.checks.returns: expected text"},
      {rule(R"("optional": "yes")"), "rules.r.optional: expected true or false"},
      {rule(R"("parent": "sql")"), R"(rules.r.parent: there is no rule or group "sql")"},
      {R"({"enable": "sizes"})", R"(enable: there is no rule or group "sizes")"},
      {function(R"("flows": "arg0")"), R"(library[0].flows: "arg0" has no arrow)"},
      {function(R"("pointers": "arg0 -> arg1")"), R"(library[0].pointers: "arg1" is not)"},
      {function(R"("size": "arg2")"), "library[0].size: there is nothing to limit"},
      {function(R"("with": "arg2")"), R"(library[0]: the key "calls" is missing)"},
      {R"({"library": {"call": ["f", "f"]}})", R"(library.call[1]: "f" is described twice)"},
      {R"({"functions": [{"name": "f", "ret": "taint"}]})", "functions[0].ret: unknown category"},
      {R"({"functions": [{"name": "f", "params": {"sinks": [0]}}]})",
       R"(functions[0].params: unknown key "sinks")"},
  };
  for (const auto& [text, words] : faults) {
    EXPECT_THAT(refusal({text}), HasSubstr("0.json: " + words));
  }
  EXPECT_THAT(refusal({"\xFF\xFE{"}), HasSubstr("0.json:1: the file is in UTF-16"));
  EXPECT_THAT(refusal({rule(""), rule("")}), HasSubstr("1.json: rules.r: r is already defined"));
}

TEST_F(Rules, WhatMatchesNothingIsNamed) {
  const RuleSet set = load({R"({
    "rules": {"a": {"sources": {"call": ["get", "gte"], "at": "return"},
                    "sinks": {"call": "put", "at": "arg1"}}},
    "extend": {"untrusted": {"sources": {"variable": "query"}}}})"});
  EXPECT_THAT(describe_unmatched(set, {&set.rules.at(0).sources.at(0)}),
              ElementsAre("rule a matches nothing: the program has none of its sinks",
                          HasSubstr(R"(extend.untrusted.sources: the global "query" matches)"),
                          HasSubstr(R"(rules.a.sinks: arg1 of "put" matches nothing)"),
                          HasSubstr(R"(rules.a.sources: return of "gte" matches nothing)")));
}

TEST_F(Rules, WhatPhasarSaysAndSluiceCannotDoIsNamed) {
  const RuleSet set = load({R"({
    "functions": [{"name": "f", "ret": "sink", "params": {"source": [0], "sink": [1]}}],
    "variables": [{"name": "v", "scope": "main", "cat": "sanitizer"}]})"});
  const Rule& rule = set.rules.at(4);
  EXPECT_EQ(rule.id, "phasar.0");
  EXPECT_THAT(describe_unmatched(set, {&rule.sources.at(0), &rule.sinks.at(0)}),
              ElementsAre(HasSubstr(R"(functions[0].ret: the result of "f" is ignored)"),
                          HasSubstr(R"(variables[0]: the variable "v" is ignored)")));
}

}  // namespace
}  // namespace sluice::frontend
