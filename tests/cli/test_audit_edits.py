"""The audit names what was changed, in a result or in its inputs."""
import math
from pathlib import Path

import pytest

from edits import editing, replace
from problems import Problem
from program import assert_fault, queries_of, run, solve, succeed, write
from test_audit import audit

PROBLEM = Problem(150)


@pytest.fixture
def inputs():
    solve(*PROBLEM.write(), "--all", "--sets", "--chunk", 7)
    return PROBLEM.write()


def differences(*arguments, **options):
    report = audit(*arguments, code=1, **options)
    assert not report["passed"]
    return [tuple(difference.values()) for difference in report["differences"]]


def fields(*arguments):
    return [difference[0] for difference in differences(*arguments)]


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_the_first_query_on_any_ranks(ranks):
    inputs = Problem(1200).write()  # more than one round
    true = queries_of(solve(*inputs, "--all"))[803]["reached"]
    with editing("result.h5") as result:
        for query in 803, 804, 805, 1100:
            result["queries/reached"][query] += 1
    assert differences(*inputs, "--threads", 1, ranks=ranks) == [
        ("/queries/reached", "v803", None, str(true + 1), str(true))]


def test_one_ulp_of_a_score(inputs):
    with editing("result.h5") as result:
        true = float(result["queries/score"][40, 1])
        result["queries/score"][40, 1] = edited = math.nextafter(true, math.inf)
    field, query, channel, stored, found = differences(*inputs)[0]
    assert (field, query, channel) == ("/queries/score", "v40", "w2")
    assert (float(stored), float(found)) == (edited, true)
    text = run("audit", "result.h5", *inputs).stdout
    assert f"query 'v40', /queries/score (w2): the result has {stored}, the audit finds {found}" \
        in text


def test_a_total_is_checked_with_any_sample(inputs):
    with editing("result.h5") as result:
        result["totals"][0] = math.nextafter(result["totals"][0], 0)
    assert fields(*inputs, "--sample", 1) == ["/totals"]


@pytest.mark.parametrize("share, code", [(0.4, 0), (1.6, 1), (math.nan, 1)])
def test_the_bound_of_fast_sums(share, code):
    inputs = [write("graph.tsv", [("a", "b"), ("a", "a", "src")]),
              "--weights", write("weights.tsv", [("a", 2.0 ** 60), ("b", -2.0 ** 60)])]
    solve(*inputs, "--sum", "fast")
    with editing("result.h5") as result:
        result["queries/score"][0, 0] = result["totals"][0] = share * 2 * 2.0 ** (61 - 52)
    assert audit(*inputs, code=code)["passed"] == (code == 0)


@pytest.mark.parametrize("group, column, key", [("hits", "sink", "sinks"),
                                                ("sets", "vertex", "vertices")])
def test_a_member(inputs, group, column, key):
    true = queries_of("result.h5")[20][key][1]
    with editing("result.h5") as result:
        entries, start = result[group][column], int(result[group]["offsets"][20])
        entries[start + 1] = entries[start]
    edited = queries_of("result.h5")[20][key][1]
    assert differences(*inputs) == [(f"/{group}/{column}", "v20", "entry 1", edited, true)]


def test_a_hidden_hit(inputs):
    hidden = queries_of("result.h5")[-1]["sinks"][-1]
    with editing("result.h5") as result:
        replace(result, "hits/sink", result["hits/sink"][:-1])
        result["hits/offsets"][-1] -= 1
    [(field, query, _, stored, found)] = differences(*inputs)
    assert (field, query, stored, found) == ("/hits/sink", "v149", None, hidden)


def test_an_entry_of_no_query(inputs):
    with editing("result.h5") as result:
        replace(result, "hits/sink", [*result["hits/sink"][:], 0])
    assert fields(*inputs) == ["/hits/offsets"]


def test_offsets_out_of_order(inputs):
    with editing("result.h5") as result:
        result["sets/offsets"][21] = 0
    assert differences(*inputs)[0][:2] == ("/sets/offsets", "v20")


@pytest.mark.parametrize("path", ["/queries/name", "/channels", "/sinks/name", "/vertices/name"])
def test_a_name(inputs, path):
    with editing("result.h5") as result:
        true = result[path].asstr()[1]
        result[path][1] = "\x1b\""
    assert differences(*inputs) == [(path, None, "row 1", "\x1b\"", true)]
    assert "\x1b" not in run("audit", "result.h5", *inputs).stdout


def test_a_removed_query():
    graph = PROBLEM.write()[0]
    solve(graph, "--all")
    with editing("result.h5") as result:
        for path in "queries/name", "queries/reached":
            replace(result, path, result[path][:-1])
    assert differences(graph, "--all", ranks=2) == [
        ("/queries/name", None, "row 149", None, "v149")]


@pytest.mark.parametrize("groups, field", [(["hits", "sinks"], "/hits"),
                                           (["channels", "totals"], "/channels")])
def test_removed_answers(inputs, groups, field):
    with editing("result.h5") as result:
        for group in groups + ["queries/score"] * ("totals" in groups):
            del result[group]
    assert fields(*inputs) == [field]


@pytest.mark.parametrize("option, value", [("matching", "any"), ("backward", 1), ("sum", "exact"),
                                           ("chunk", 8)])
def test_an_option(option, value):
    inputs = PROBLEM.write()
    solve(*inputs, "--all", "--sum", "kahan", "--chunk", 7)
    with editing("result.h5", reseal=False) as result:
        result.attrs[option] = value
    assert "covers neither the options" in succeed("audit", "result.h5", "--integrity-only").stdout
    assert differences(*inputs)[0][1] is not None


def test_a_chunk_of_nothing_is_damage(inputs):
    with editing("result.h5") as result:
        result.attrs["chunk"] = 0
    assert_fault(run("audit", "result.h5", *inputs, ranks=2), 2, "is damaged")


def test_an_edit_that_left_the_digests(inputs):
    with editing("result.h5", reseal=False) as result:
        result["queries/reached"][9] += 1
    assert fields("--integrity-only") == ["result_sha256", "sha256"]
    assert [difference[:3] for difference in differences(*inputs)] == [
        ("result_sha256", None, None), ("sha256", None, "/queries/reached"),
        ("/queries/reached", "v9", None)]


def test_damage_that_leads_out_of_bounds(inputs):
    with editing("result.h5", reseal=False) as result:
        result["sets/vertex"][3] = 2 ** 31
    assert differences(*inputs, ranks=2)[1][2] == "/sets/vertex"


@pytest.mark.parametrize("role, line", [("graph", "v1\tv100"), ("weights", None),
                                        ("sinks", None), ("barriers", None)])
def test_a_changed_input(inputs, role, line):
    lines = Path(f"{role}.tsv").read_text().splitlines()
    write(f"{role}.tsv", [[text] for text in (lines + [line] if line else lines[1:])])
    assert fields(*inputs) == [f"{role}_sha256"]
    assert f"the {role} changed" in run("audit", "result.h5", *inputs).stdout


def test_a_graph_that_lacks_the_other_inputs_vertices(inputs):
    write("graph.tsv", [("a", "b")])
    assert fields(*inputs) == ["graph_sha256"]


def test_missing_and_extra_inputs():
    graph = write("graph.tsv", [("a", "b")])
    solve(graph, "--queries", write("queries.tsv", [("q", "a")]), "--sinks", write("b", [("b",)]))
    done = run("audit", "result.h5", graph, "--barriers", "b")
    assert done.returncode == 1
    for words in "with --queries", "with --sinks", "without --barriers":
        assert f"the result was solved {words}" in done.stdout
