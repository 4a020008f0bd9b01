#include "io/facts/schema.hpp"

namespace sluice::facts {

const std::array<Schema, table_count>& schemas() {
  static const Column proc{&FactRow::proc, {"proc", "procedure"}};
  static const Column block{&FactRow::block, {"block"}};
  static const Column callee{&FactRow::callee, {"callee"}};
  static const Column fact{&FactRow::to, {"fact"}};
  static const std::array<Schema, table_count> all{{
      {FactTable::entry, "entry", "proc block", {proc, block}},
      {FactTable::exit, "exit", "proc block", {proc, block}},
      {FactTable::cfg, "cfg", "proc block next", {proc, block, {&FactRow::to, {"next"}}}},
      {FactTable::call,
       "call",
       "proc block return_block callee",
       {proc, block, {&FactRow::to, {"returnblock"}}, callee}},
      {FactTable::gen, "gen", "proc block fact", {proc, block, fact}},
      {FactTable::kill, "kill", "proc block fact", {proc, block, fact}},
      {FactTable::assign,
       "assign",
       "proc block from to",
       {proc, block, {&FactRow::from, {"from"}}, {&FactRow::to, {"to"}}}},
      {FactTable::bind_in,
       "bind_in",
       "proc block callee caller_fact callee_fact",
       {proc, block, callee, {&FactRow::from, {"callerfact"}}, {&FactRow::to, {"calleefact"}}}},
      {FactTable::bind_out,
       "bind_out",
       "proc block callee callee_fact caller_fact",
       {proc, block, callee, {&FactRow::from, {"calleefact"}}, {&FactRow::to, {"callerfact"}}}},
      {FactTable::fact, "fact", "proc fact", {proc, fact}},
  }};
  return all;
}

}  // namespace sluice::facts
