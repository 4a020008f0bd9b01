"""The audit passes what solve wrote, on every path through its own method."""
import json
import math
import random
import re

import h5py
import pytest

from edits import editing
from problems import Problem
from program import assert_fault, queries_of, run, solve, succeed, write

PROBLEM = Problem(150)


def audit(*arguments, code=0, **options):
    done = run("audit", "result.h5", *arguments, "--format", "json", **options)
    assert done.returncode == code, done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("backward", [[], ["--backward"]])
@pytest.mark.parametrize("matching", ["partially-balanced", "realizable", "same-level", "any"])
def test_every_matching(matching, backward):
    inputs = [*PROBLEM.write(), "--all"]
    solve(*inputs, "--sets", "--matching", matching, *backward)
    report = audit(*inputs, "--threads", 3)
    assert report.pop("options") == {"matching": matching, "backward": bool(backward), "sets": True,
                                     "sum": "double-double", "chunk": 4096}
    with h5py.File("result.h5") as result:
        assert report.pop("sha256")["graph"] == result.attrs["graph_sha256"]
    assert report == {
        "passed": True, "method": "independent", "not_independent": None,
        "checks": ["result_sha256", "graph", "inputs", "names", "queries", "totals"],
        "queries": 150, "selected": 150, "seed": None, "within_bound": False, "differences": []}


@pytest.mark.parametrize("seed", range(6))
def test_graphs_of_mostly_calls_and_returns(seed):
    draw = random.Random(seed)
    edges = [(draw.randrange(60), draw.randrange(60), draw.choice(["call", "return"]),
              draw.randrange(2)) for _ in range(130)]
    solve(write("graph.tsv", edges), "--all", "--sets", "--matching", "same-level")
    assert audit("graph.tsv")["passed"]


def test_deep_calls():
    depth = 20000
    edges = [edge for i in range(depth) for edge in
             [(f"in{i}", f"in{i + 1}", "call", i), (f"out{i + 1}", f"out{i}", "return", i)]]
    inputs = [write("graph.tsv", edges + [(f"in{depth}", f"out{depth}")]),
              "--queries", write("queries.tsv", [("in0",)])]
    assert queries_of(solve(*inputs, "--matching", "same-level"))[0]["reached"] == 2
    assert audit(*inputs)["passed"]


@pytest.mark.parametrize("chunk", [1, 7, 4096])
@pytest.mark.parametrize("method", ["fast", "kahan", "double-double", "exact"])
def test_every_sum(method, chunk):
    solve(*PROBLEM.write(), "--all", "--sum", method, "--chunk", chunk)
    assert audit(*PROBLEM.write())["within_bound"] == (method == "fast")


def test_exact_sums_at_ties_and_at_both_ends_of_the_doubles():
    tiny, half_ulp = 5e-324, 2.0 ** -53
    cases = [(1, half_ulp, 0), (1, half_ulp, tiny), (1 + 2 * half_ulp, half_ulp, 0),
             (-1, half_ulp / 2, tiny), (1.7e308, 1.7e308, -1.7e308), (tiny, tiny, -3 * tiny),
             (2.0 ** 1000, -tiny, 0), (1e-300, -1e-300, 0), (2 - 2 * half_ulp, half_ulp, 0)]
    inputs = [write("graph.tsv", [("a", "b"), ("b", "c"), ("a", "a", "src")]), "--weights",
              write("weights.tsv", [(vertex, *row) for vertex, row in zip("abc", zip(*cases))])]
    solve(*inputs, "--sum", "exact")
    assert audit(*inputs)["passed"]


def test_named_queries_on_more_ranks_than_queries():
    queries = write("queries.tsv", [("b", "v7"), ("a", PROBLEM.barriers[0]), ("b", "v90")])
    solve(*PROBLEM.write(), "--queries", queries, "--sets")
    assert audit(*PROBLEM.write(), "--queries", queries, ranks=3)["selected"] == 2


def test_empty_lists():
    inputs = [PROBLEM.write()[0], "--sinks", write("none", []), "--barriers", "none"]
    solve(*inputs)
    assert audit(*inputs)["passed"]


def test_a_sample_is_seeded_and_says_so():
    solve(*PROBLEM.write(), "--all")
    text = succeed("audit", "result.h5", *PROBLEM.write(), "--sample", 10, "--seed", 7).stdout
    assert "a sample of 10 of the 150 queries (--seed 7)" in text and "passed on a sample" in text
    assert audit(*PROBLEM.write(), "--sample", 999)["seed"] is None

    with editing("result.h5") as result:
        result["queries/reached"][:] += 1

    def first_drawn(seed, ranks=1):
        report = audit(*PROBLEM.write(), "--sample", 3, "--seed", seed, code=1, ranks=ranks)
        return report["differences"][0]["query"]

    assert first_drawn(1) == first_drawn(1, ranks=2)
    assert len({first_drawn(seed) for seed in range(5)}) > 2


def test_a_graph_that_needs_shards():
    succeed("generate", "--edges", 200000, "-o", "graph.h5", "--weights", "weights.tsv",
            "--queries", "queries.tsv", "--query-count", 40)
    inputs = ["graph.h5", "--queries", "queries.tsv", "--weights", "weights.tsv",
              "--sinks", write("sinks.tsv", [(vertex,) for vertex in range(0, 100000, 9)])]
    solve(*inputs, "--sets", "--sum", "fast")
    options = {"ranks": 3}
    inputs += ["--threads", 1, "--sample", 30]

    nothing = audit(*inputs, "--memory", "1M", code=3, **options)
    assert (nothing["passed"], nothing["method"]) == (False, None)
    assert nothing["checks"] == ["result_sha256", "graph", "inputs", "names", "totals"]
    needed = int(re.search(r"needs (\d+) MiB", nothing["not_independent"])[1])
    too_little = ["--memory", f"{needed - 1}M"]
    text = succeed("audit", "result.h5", *inputs, *too_little, **options).stdout
    assert "not checked independently" in text and "but not by an independent method" in text

    with editing("result.h5") as result:
        result["queries/score"][30:] = math.pi
        result["sets/vertex"][result["sets/offsets"][20]:] = 5
    sharded = audit(*inputs, *too_little, code=1, **options)
    plain = audit(*inputs, code=1)
    assert (sharded["method"], plain["method"]) == ("solver", "independent")
    assert sharded["differences"] == plain["differences"]
    assert plain["differences"][0]["field"] == "/sets/vertex"


def test_summaries_beyond_the_memory_are_left_to_the_solver():
    edges = [edge for i in range(600) for edge in
             [(f"a{i}", "f", "call", "s"), ("f", f"b{i}", "return", "s")]]
    solve(write("graph.tsv", edges), "--all")
    report = audit("graph.tsv", "--memory", "60M", "--threads", 1)
    assert report["method"] == "solver" and "summaries" in report["not_independent"]


@pytest.mark.parametrize("arguments, words", [
    (["result.h5"], "needs the GRAPH"),
    (["result.h5", "graph.tsv", "--integrity-only"], "reads no inputs"),
    (["result.h5", "graph.tsv", "--seed", 3], "no --sample"),
    (["result.h5", "graph.tsv", "--sample", 0], "--sample"),
    (["graph.tsv", "result.h5"], "not a Sluice result"),
    (["result.h5", "absent.tsv"], "cannot read absent.tsv")])
def test_bad_usage(arguments, words):
    solve(PROBLEM.write()[0])
    assert_fault(run("audit", *arguments), 2, words)
