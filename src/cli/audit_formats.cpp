#include "audit_formats.hpp"

#include <algorithm>
#include <array>

#include "console.hpp"
#include "json_text.hpp"
#include "result_summary.hpp"
#include "sluice/spelling.hpp"

namespace sluice::cli {
namespace {

bool is_sampled(const AuditReport& report) {
  return report.selected != 0 && report.selected < report.header.queries;
}

bool is_bounded(const ResultHeader& header) {
  return !header.channels.empty() && header.sum.method == Sum::fast;
}

std::string describe_input(const Discrepancy& wrong) {
  const std::string input = wrong.field.substr(0, wrong.field.find('_'));
  if (wrong.found.empty()) {
    return fmt::format("the result was solved with --{}, and the audit was given none", input);
  }
  if (wrong.stored.empty()) {
    return fmt::format("the result was solved without --{}, and the audit was given some", input);
  }
  return fmt::format("the {} changed: the result has {} {}, and what the audit was given has {}",
                     input, wrong.field, wrong.stored, wrong.found);
}

std::string describe(const Discrepancy& wrong) {
  if (wrong.field.ends_with("_sha256") && wrong.field != "result_sha256") {
    return describe_input(wrong);
  }
  const auto value = [](const std::string& text) { return text.empty() ? "nothing" : text; };
  return fmt::format("{}{}{}: the result has {}, the audit finds {}",
                     wrong.query.empty() ? "" : fmt::format("query '{}', ", wrong.query),
                     wrong.field, wrong.item.empty() ? "" : fmt::format(" ({})", wrong.item),
                     value(wrong.stored), value(wrong.found));
}

std::string describe_queries(const AuditOutcome& outcome) {
  const AuditReport& report = outcome.report;
  const std::string all = counted(report.header.queries, "query", "queries");
  return fmt::format("{}, solved again {}",
                     is_sampled(report) ? fmt::format("a sample of {} of the {} (--seed {})",
                                                      grouped(report.selected), all, outcome.seed)
                                        : "the " + all,
                     report.method == AuditMethod::independent ? "by an independent method"
                                                               : "by the solver of 'sluice solve'");
}

/// A line for each check that ran, and then for each that did not.
std::string describe_checks(const AuditOutcome& outcome) {
  const AuditReport& report = outcome.report;
  const bool has_queries = report.method != AuditMethod::none;
  const std::array<std::array<std::string, 2>, 6> checks{
      {{"result_sha256", "result_sha256, against the datasets"},
       {"graph", "the graph's digest"},
       {"inputs", "the other inputs' digests"},
       {"names", "every name, against the inputs"},
       {"queries", has_queries ? describe_queries(outcome) : "the queries' answers"},
       {"totals", "the totals, against all the stored scores"}}};
  std::string ran, skipped;
  for (const auto& [check, text] : checks) {
    if (std::find(report.checks.begin(), report.checks.end(), check) != report.checks.end()) {
      ran += fmt::format("Checked      {}\n", text);
    } else if (check != "totals" || !report.header.channels.empty()) {
      skipped += fmt::format("Not checked  {}\n", text);
    }
  }
  return ran + skipped;
}

std::string describe_limits(const AuditOutcome& outcome) {
  const AuditReport& report = outcome.report;
  std::string text;
  const auto note = [&](const std::string& line) {
    text += fmt::format("Note         {}\n", for_terminal(line));
  };
  if (outcome.integrity_only) {
    note(
        "result_sha256 covers neither the options nor the inputs' digests, and whoever edits a "
        "file can recompute it");
  } else if (is_bounded(report.header)) {
    note(
        "--sum fast promises no bits, so a sum of n terms may be off by n * 2^-52 * the sum of "
        "their magnitudes");
  }
  if (report.not_independent) {
    note("the answers were not checked independently: " + report.not_independent->problem());
  }
  if (report.not_solved)
    note("nor could they be solved in shards: " + report.not_solved->problem());
  return text;
}

std::string verdict(const AuditOutcome& outcome) {
  const AuditReport& report = outcome.report;
  if (!report.discrepancies.empty()) return "The audit failed.";
  if (report.not_solved) return "The audit is incomplete.";
  if (outcome.integrity_only) return "The datasets match their digest.";
  return fmt::format("The audit passed{}{}.", is_sampled(report) ? " on a sample" : "",
                     report.not_independent ? ", but not by an independent method" : "");
}

std::string discrepancy_as_json(const Discrepancy& wrong) {
  return fmt::format(R"({{"field":{},"query":{},"item":{},"stored":{},"found":{}}})",
                     for_json(wrong.field), json_text_or_null(wrong.query),
                     json_text_or_null(wrong.item), json_text_or_null(wrong.stored),
                     json_text_or_null(wrong.found));
}

}  // namespace

std::string audit_as_text(const AuditOutcome& outcome) {
  const ResultHeader& header = outcome.report.header;
  std::string text = "Options      " + describe_paths(header.matching, header.backward);
  if (!header.channels.empty()) {
    text += fmt::format(", sum {}, chunk {}", spell(header.sum.method), header.sum.chunk);
  }
  text += '\n' + describe_checks(outcome) + describe_limits(outcome);
  for (const Discrepancy& wrong : outcome.report.discrepancies) {
    text += fmt::format("Differs      {}\n", for_terminal(describe(wrong)));
  }
  return text + verdict(outcome) + '\n';
}

std::string audit_as_json(const AuditOutcome& outcome) {
  const AuditReport& report = outcome.report;
  constexpr std::array methods{"", "independent", "solver"};
  return fmt::format(
      R"({{"passed":{},"checks":{},"method":{},"not_independent":{},"queries":{},"selected":{},)"
      R"("seed":{},"within_bound":{},"differences":{}}})"
      "\n",
      report.discrepancies.empty() && !report.not_solved, json_array(report.checks, for_json),
      json_text_or_null(methods.at(static_cast<std::size_t>(report.method))),
      json_text_or_null(report.not_independent ? report.not_independent->problem() : ""),
      report.header.queries, report.selected,
      is_sampled(report) ? std::to_string(outcome.seed) : "null",
      !outcome.integrity_only && is_bounded(report.header),
      json_array(report.discrepancies, discrepancy_as_json));
}

}  // namespace sluice::cli
