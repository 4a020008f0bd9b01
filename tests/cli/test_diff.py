"""diff against the differences that h5py shows."""
import json
import math

import pytest

from edits import editing
from problems import Problem
from program import assert_fault, queries_of, run, solve, write

NOTHING = {"added": [], "removed": []}


def diff(code, **options):
    done = run("diff", "a.h5", "b.h5", "--format", "json", **options)
    assert done.returncode == code, done.stderr
    report = json.loads(done.stdout)
    assert report["same"] == (code == 0)
    return report


def text(*flags):
    return run("diff", "a.h5", "b.h5", *flags).stdout


def solve_both(first, second):
    return solve(*first, output="a.h5"), solve(*second, output="b.h5")


def test_equal_results():
    flags = [*Problem(80).write(), "--all", "--sets"]
    solve_both(flags, flags)
    assert diff(0, ranks=2) == {
        "queries": [], "same": True, "added": 0, "removed": 0, "changed": 0, "unchanged": 80,
        "compared": ["reached", "scores", "sinks", "vertices"], "only_counts": False,
        "settings": [], "channels": NOTHING, "lists": NOTHING, "totals": []}
    assert "only counts" not in text()


def test_members_by_name_when_the_vertices_are_others():
    before, after = Problem(300), Problem(300)
    after.edges = [edge for edge in after.edges[30:] if edge[2] != "jump"]
    after.edges += [(vertex, vertex) for vertex in after.vertices] + [("v200", "A"), ("A", "v7")]
    after.sinks = after.sinks[3:] + ["A"]
    flags = ["--all", "--sets", "--matching", "same-level"]
    old, new = ({query["name"]: query for query in queries_of(path)} for path in
                solve_both(before.write("a") + flags, after.write("b") + flags))

    report = diff(1)
    assert [setting["name"] for setting in report["settings"]] == [
        "graph_sha256", "queries_sha256", "sinks_sha256"]
    *changed, added = report["queries"]
    assert (added["name"], added["change"], added["reached"]["a"]) == ("A", "added", None)
    assert [query["name"] for query in changed] == [name for name in old if old[name] != new[name]]
    assert 0 < report["unchanged"] == 300 - report["changed"] == 300 - len(changed) < 280
    for query in changed:
        first, second = old[query["name"]], new[query["name"]]
        assert query["reached"] == {"a": first["reached"], "b": second["reached"]}
        assert [(score["a"], score["b"]) for score in query["scores"]] == [
            pair for pair in zip(first["scores"], second["scores"]) if pair[0] != pair[1]]
        for key in "sinks", "vertices":
            assert query[key] == {"added": [v for v in second[key] if v not in first[key]],
                                  "removed": [v for v in first[key] if v not in second[key]]}
    assert text("--top", 2).count("query '") == 2 and f"{len(changed) - 1} queries are not" in \
        text("--top", 2)


def test_queries_by_name_in_any_order():
    graph, odd = write("graph.tsv", [("a", "b"), ("b", "c")]), 'say "\x1b[2J"'
    solve_both([graph, "--queries", write("1.tsv", [("p", "a"), (odd, "b"), ("q", "c")])],
               [graph, "--queries", write("2.tsv", [("q", "c"), ("r", "b"), ("p", "a")])])
    report = diff(1)
    assert [(query["name"], query["change"]) for query in report["queries"]] == [
        (odd, "removed"), ("r", "added")]
    assert (report["added"], report["removed"], report["unchanged"]) == (1, 1, 2)
    assert "\x1b" not in text() and "1 added, 1 removed, 0 changed, 2 unchanged" in text()


@pytest.mark.parametrize("first, second, ulps", [
    (1.0, math.nextafter(1, 2), 1), (-1.0, -2.0, 2 ** 52), (5e-324, -1e-323, 3), (0.0, 5e-324, 1)])
def test_ulps_with_channels_by_name(first, second, ulps):
    flags = [write("graph.tsv", [("a", "b"), ("a", "a", "src")]), "--weights"]
    solve_both(flags + [write("1.tsv", [("vertex", "x", "y", "old"), ("b", first, 7, 1)])],
               flags + [write("2.tsv", [("vertex", "y", "new", "x"), ("b", 7, 2, second)])])
    report = diff(1)
    expected = [{"channel": "x", "a": first, "b": second, "ulps": ulps}]
    assert report["queries"][0]["scores"] == report["totals"] == expected
    assert report["channels"] == {"added": ["new"], "removed": ["old"]}
    assert f"({ulps:,} ulp" in text()


def test_other_options_with_the_same_answers():
    flags = [write("graph.tsv", [("a", "b")]), "--all", "--weights", write("w.tsv", [("b", 1)])]
    solve_both(flags, flags + ["--matching", "any", "--sum", "kahan", "--chunk", 5])
    assert [tuple(setting.values()) for setting in diff(0)["settings"]] == [
        ("matching", "partially-balanced", "any"), ("sum", "double-double", "kahan"),
        ("chunk", "4096", "5")]
    assert "matching: partially-balanced -> any" in text()


def test_it_says_when_it_had_only_counts():
    first, second = ([write(end, [("a", end), ("a", "a", "src")])] for end in "bc")
    solve_both(first, second)
    assert diff(0)["only_counts"] and "only counts" in text() and "graph: " in text()
    solve_both(first, second + ["--sets"])
    assert diff(1)["only_counts"] and diff(1)["lists"] == {"added": ["vertices"], "removed": []}
    solve_both(first + ["--sets"], second + ["--sets"])
    assert diff(1)["queries"][0]["vertices"] == {"added": ["c"], "removed": ["b"]}


def test_faults():
    flags = [write("graph.tsv", [("a", "b")]), "--all", "--sets"]
    solve_both(flags, flags)
    assert_fault(run("diff", "a.h5", "graph.tsv"), 2, "not a Sluice result")
    assert_fault(run("diff", "a.h5", "b.h5", "--top", 1, "--format", "json"), 2, "--top")
    with editing("b.h5", reseal=False) as result:
        result["sets/vertex"][2] = 0
    assert_fault(run("diff", "a.h5", "b.h5", "--format", "json"), 2, "b.h5 is damaged")
