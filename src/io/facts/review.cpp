#include "io/facts/review.hpp"

#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "io/text/line_source.hpp"
#include "io/text/retyped_numbers.hpp"
#include "io/text/table_reader.hpp"
#include "model/name_exchange.hpp"
#include "parallel/collectives.hpp"

namespace sluice::facts {
namespace {

using text::shown;

constexpr std::size_t max_notes_of_a_kind = 10;

/// The earliest few remarks of one kind, whichever ranks make them.
class Remarks {
 public:
  struct Remark {
    std::string text, fix;
  };

  Remarks(const TableFiles& files, std::size_t limit) : files_(files), limit_(limit) {}

  void add(const NumberedRow& row, const std::string& what, const std::string& fix = "") {
    const auto table = static_cast<std::uint64_t>(row.table);
    keep(table << line_bits | row.line,
         {fmt::format("{}:{}: {}", text::display_name(files_[table]), row.line, what), fix});
    ++count_;
  }

  /// Collective. Gives every rank the earliest of all.
  void share(const Communicator& ranks) {
    std::vector<std::uint64_t> places;
    Names texts;
    for (const auto& [place, remark] : earliest_) {
      places.push_back(place);
      texts.append({remark.text, remark.fix});
    }
    places = all_gather<std::uint64_t>(ranks, places).items;
    texts = all_gather(ranks, texts);
    for (std::size_t i = 0; i < places.size(); ++i) {
      keep(places[i], {std::string(texts[2 * i]), std::string(texts[2 * i + 1])});
    }
    count_ = sum_over(ranks, count_);
  }

  void throw_first() const {
    if (earliest_.empty()) return;
    const Remark& first = earliest_.begin()->second;
    throw Error(Fault::bad_input, first.text, first.fix);
  }

  void give_as_notes(const TextOptions& options, std::string_view kind) const {
    for (const auto& [place, remark] : earliest_) options.on_note(remark.text);
    if (count_ > limit_) options.on_note(fmt::format("there are {} {} in all", count_, kind));
  }

  void give_as_warnings(const TextOptions& options) const {
    for (const auto& [place, remark] : earliest_) text::warn(options, remark.text);
  }

 private:
  static constexpr int line_bits = 56;

  void keep(std::uint64_t place, Remark remark) {
    earliest_.emplace(place, std::move(remark));
    if (earliest_.size() > limit_) earliest_.erase(std::prev(earliest_.end()));
  }

  const TableFiles& files_;
  std::size_t limit_;
  std::map<std::uint64_t, Remark> earliest_;
  std::uint64_t count_ = 0;
};

const NumberedRow& first_of(NumberedRows rows) {
  return *std::min_element(
      rows.begin(), rows.end(),
      [](const NumberedRow& a, const NumberedRow& b) { return a.line < b.line; });
}

void check_entries(const Procedures& all, const Procedure& procedure, Remarks& errors) {
  const NumberedRows entries = procedure.own(FactTable::entry);
  if (entries.size() < 2) return;
  const NumberedRow& first = first_of(entries);
  for (const NumberedRow& entry : entries) {
    if (&entry == &first) continue;
    errors.add(
        entry,
        fmt::format("{} has two entries: {} here, and {} on line {}", shown(all.name(entry.proc)),
                    shown(all.name(entry.block)), shown(all.name(first.block)), first.line),
        "Keep one entry, with cfg rows from it to the others.");
  }
}

void check_bindings(const Procedures& all, const Procedure& callee, Remarks& errors) {
  for (const FactTable table : {FactTable::bind_in, FactTable::bind_out}) {
    for (const NumberedRow& binding : callee.from_callers(table)) {
      const FactRow row = all.named(binding);
      if (callee.from_caller(FactTable::call, binding).empty()) {
        errors.add(binding,
                   fmt::format("a binding with no call: block {} of {} does not call {}",
                               shown(row.block), shown(row.proc), shown(row.callee)),
                   "Add the call to call.facts, or correct the names in this row.");
      } else if (callee.is_external()) {
        errors.add(binding,
                   fmt::format("a binding to {}, which has no entry and so is external",
                               shown(row.callee)),
                   "Add its entry to entry.facts, or state its effect with gen, kill and assign "
                   "rows for the call's block.");
      }
    }
  }
}

void note_if_external(const Procedures& all, const Procedure& callee, Remarks& notes) {
  const NumberedRows calls = callee.from_callers(FactTable::call);
  if (calls.empty() || !callee.is_external()) return;
  notes.add(first_of(calls), fmt::format("{} has no entry, so it is external and adds nothing",
                                         shown(all.name(callee.name))));
}

/// Most often the block's name is mistyped, or its exit row is missing.
void note_idle_rows(const Procedures& all, const Procedure& procedure, Remarks& notes) {
  for (const FactTable table : {FactTable::gen, FactTable::kill, FactTable::assign}) {
    for (const NumberedRow& row : procedure.own(table)) {
      const auto leaves = [&](FactTable way) { return !procedure.own(way, row.block).empty(); };
      if (leaves(FactTable::cfg) || leaves(FactTable::call) || leaves(FactTable::exit)) continue;
      notes.add(row, fmt::format("the row has no effect: no cfg, call or exit row leaves block {} "
                                 "of {}",
                                 shown(all.name(row.block)), shown(all.name(row.proc))));
    }
  }
}

void check_retyped_blocks(const Procedures& all, const Procedure& procedure, Remarks& warnings) {
  std::map<std::string, std::pair<const NumberedRow*, Index>, std::less<>> by_plain_spelling;
  const auto for_each_block = [&](const auto& visit) {
    for (const NumberedRow& row : procedure.rows) {
      visit(row, row.block);
      if (row.table == FactTable::cfg || row.table == FactTable::call) visit(row, row.to);
    }
  };
  for_each_block([&](const NumberedRow& row, Index block) {
    if (auto plain = text::plain_spelling(all.name(block))) {
      by_plain_spelling.try_emplace(std::move(*plain), &row, block);
    }
  });
  if (by_plain_spelling.empty()) return;
  for_each_block([&](const NumberedRow&, Index block) {
    const auto twin = by_plain_spelling.find(all.name(block));
    if (twin == by_plain_spelling.end()) return;
    const auto [row, odd] = twin->second;
    warnings.add(*row, text::describe_twins(all.name(block), all.name(odd), "blocks"));
  });
}

}  // namespace

void review(const Procedures& procedures, const TableFiles& files, const Communicator& ranks,
            const TextOptions& options) {
  Remarks errors(files, 1), external(files, max_notes_of_a_kind), idle(files, max_notes_of_a_kind);
  Remarks retyped(files, 1);
  procedures.for_each([&](const Procedure& procedure) {
    check_entries(procedures, procedure, errors);
    check_bindings(procedures, procedure, errors);
    note_if_external(procedures, procedure, external);
    note_idle_rows(procedures, procedure, idle);
    check_retyped_blocks(procedures, procedure, retyped);
  });
  for (Remarks* remarks : {&errors, &external, &idle, &retyped}) remarks->share(ranks);
  errors.throw_first();
  if (ranks.is_root()) retyped.give_as_warnings(options);
  if (!ranks.is_root() || !options.on_note) return;
  external.give_as_notes(options, "external callees");
  idle.give_as_notes(options, "rows with no effect");
}

}  // namespace sluice::facts
