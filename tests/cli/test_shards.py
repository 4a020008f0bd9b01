"""Graph shards, the memory budget and `sluice plan`."""
import json
import os
import re
from pathlib import Path

import pytest

from problems import Problem, cancelling_weights
from program import assert_fault, run, solve, succeed, write

GRIDS = [(1, 2), (2, 2), (1, 3), (3, 2), (1, 7)]
MEBIBYTE = 1 << 20


def record_of(result):
    return json.loads(Path(f"{result}.run.json").read_text())


def assert_same_on_grids(grids, *arguments):
    expected = solve(*arguments).read_bytes()
    for query_shards, graph_shards in grids:
        result = solve(*arguments, "--graph-shards", graph_shards, "--threads", 1,
                       ranks=query_shards * graph_shards)
        layout = record_of(result)["layout"]
        assert (layout["query_shards"], layout["graph_shards"]) == (query_shards, graph_shards)
        assert result.read_bytes() == expected, (query_shards, graph_shards)


def test_a_random_graph_on_every_grid():
    assert_same_on_grids(GRIDS, *Problem(700).write(), "--all", "--sets", "--chunk", 50)


def test_empty_shards():
    graph = write("graph.tsv", [("a", "b", "call", "s"), ("b", "a", "return", "s")])
    weights = write("weights.tsv", [("a", 1e16), ("b", 1)])
    assert_same_on_grids([(1, 3), (1, 7)], graph, "--all", "--sets", "--weights", weights)


@pytest.mark.skipif(not os.environ.get("SLUICE_GRAPHS"),
                    reason="SLUICE_GRAPHS does not name a folder of graphs")
def test_a_real_graph_on_every_grid():
    graph = Path(os.environ["SLUICE_GRAPHS"]) / "gzip.vfg"
    vertices = sorted({name for line in graph.read_text().splitlines()
                       for name in line.split()[:2]})
    weights = write("weights.tsv", zip(vertices, cancelling_weights(len(vertices), seed=1)))
    sinks = write("sinks.tsv", [(name,) for name in vertices[::200]])
    assert_same_on_grids(GRIDS, graph, "--all", "--weights", weights, "--sinks", sinks)


def test_shards_must_divide_the_ranks():
    done = run("solve", *Problem(50).write(), "--graph-shards", 2, "-o", "r.h5", ranks=3)
    assert_fault(done, 2, "2 graph shards do not divide 3 ranks")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """The arguments for a graph that needs much more memory than the libraries do."""
    folder = tmp_path_factory.mktemp("program")
    graph, queries, weights = (folder / name for name in ("g.h5", "q.tsv", "w.tsv"))
    succeed("generate", "--edges", 1_000_000, "-o", graph, "--weights", weights,
            "--queries", queries, "--query-count", 1100)
    return [graph, "--queries", queries, "--weights", weights]


def least_memory(*arguments, ranks=1):
    done = run("solve", *arguments, "--memory", "1M", "-o", "never.h5", ranks=ranks)
    assert_fault(done, 3, "MiB of memory")
    assert not list(Path().glob("never*"))
    return int(re.search(r"Fix: Give --memory (\d+)M", done.stderr).group(1))


def largest_peak(result):
    return max(rank["peak_memory_bytes"] for rank in record_of(result)["ranks"])


def test_the_least_memory_is_enough_and_changes_no_byte(program):
    job = [*program, "--threads", 3]
    roomy = solve(*job, output="roomy.h5")
    least = least_memory(*job)
    tight = solve(*job, "--memory", f"{least}M")
    assert tight.read_bytes() == roomy.read_bytes()
    assert largest_peak(tight) <= least * MEBIBYTE < 2 * largest_peak(roomy)


def test_sets_larger_than_the_budget_stream_out():
    succeed("generate", "--edges", 50_000, "-o", "g.h5", "--queries", "q.tsv")
    job = ["g.h5", "--queries", "q.tsv", "--sets", "--threads", 1]
    least = least_memory(*job)
    result = solve(*job, "--memory", f"{least}M")
    assert largest_peak(result) <= least * MEBIBYTE < result.stat().st_size
    roomy = solve(*job)
    assert largest_peak(roomy) <= record_of(roomy)["layout"]["planned_memory_bytes"]


def test_the_least_memory_counts_seeds():
    graph = write("graph.tsv", [(number, number + 1) for number in range(10_000)])
    queries = write("queries.tsv", [(f"q{query}", seed) for query in range(60)
                                    for seed in range(query, 10_000)])
    least = least_memory(graph, "--queries", queries)
    result = solve(graph, "--queries", queries, "--memory", f"{least}M")
    assert largest_peak(result) <= least * MEBIBYTE


def test_millions_of_summaries_at_one_site_fit_a_small_budget():
    graph = write("graph.tsv", [row for number in range(3000) for row in (
        (f"u{number}", "f", "call", "s"), ("f", f"w{number}", "return", "s"))])
    result = solve(graph, "--all", "--memory", "64M")
    assert record_of(result)["summary_edges"] == 3000 * 3000
    assert largest_peak(result) <= 64 * MEBIBYTE


def test_the_default_has_more_shards_if_one_does_not_fit(program):
    job = [*program, "--threads", 1, "--crew", 4]
    whole = run("plan", *job, "--graph-shards", 1, "--ranks", 4, "--memory", "1M")
    budget = int(re.search(r"Fix: Give --memory (\d+)M", whole.stderr).group(1)) - 1
    result = solve(*job, "--memory", f"{budget}M", ranks=4)
    assert record_of(result)["layout"]["graph_shards"] > 1
    assert largest_peak(result) <= budget * MEBIBYTE

    plan = json.loads(succeed("plan", *job, "--memory", f"{budget}M", "--ranks", 4,
                              "--format", "json").stdout)
    planned = plan["layout"].pop("planned_memory_bytes")
    assert plan["layout"].items() <= record_of(result)["layout"].items()
    assert largest_peak(result) <= planned <= 1.4 * largest_peak(result)


def test_plan_names_the_phases_of_the_solve_and_the_longest(program):
    plan = json.loads(succeed("plan", *program, "--format", "json").stdout)
    expected = plan["expected_seconds"]
    assert expected.keys() <= record_of(solve(*program))["phase_seconds"].keys()
    assert {"summaries", "sweep"} <= expected.keys() and min(expected.values()) > 0
    assert plan["limiting_phase"] == max(expected, key=expected.get)
    assert re.search(rf"^{plan['limiting_phase']} +[\d.]+ s  limits the solve$",
                     succeed("plan", *program).stdout, re.MULTILINE)


def test_plan_and_solve_agree_on_a_small_crew(program):
    planned = succeed("plan", *program, "--ranks", 2, "--crew", 1, "--format", "json")
    plan = json.loads(planned.stdout)
    layout = record_of(solve(*program, "--crew", 1, ranks=2))["layout"]
    for field in "crew", "graph_shards", "memory_budget_bytes":
        assert plan["layout"][field] == layout[field]


def test_plan_counts_each_shard_and_the_cut():
    cliques = [(f"{side}{u}", f"{side}{v}") for side in "ab" for u in range(20) for v in range(20)]
    graph = write("graph.tsv", cliques + [("a0", "b0")])
    plan = json.loads(succeed("plan", graph, "--ranks", 1000, "--graph-shards", 2,
                              "--format", "json").stdout)
    assert (plan["layout"]["query_shards"], plan["cut_edges"]) == (500, 1)
    assert sorted((shard["vertices"], shard["edges"]) for shard in plan["shards"]) == [
        (20, 400), (20, 401)]
    text = succeed("plan", graph, "--graph-shards", 2, ranks=2).stdout
    assert text.count("1 query shard x 2 graph shards") == text.count("1 edge (0.12%)") == 1


@pytest.mark.parametrize("size, mebibytes", [("512M", 512), ("1.5G", 1536), ("2gb", 2048),
                                             ("1TiB", 1 << 20), ("102400k", 100)])
def test_sizes(size, mebibytes):
    plan = succeed("plan", write("graph.tsv", [("a", "b")]), "--memory", size, "--format", "json")
    assert json.loads(plan.stdout)["layout"]["memory_budget_bytes"] == mebibytes * MEBIBYTE


@pytest.mark.parametrize("size", ["2048", "G", "0G", "2X", "1,5G", "nanG", "1e30T"])
def test_bad_sizes(size):
    assert_fault(run("plan", "graph.tsv", "--memory", size), 2, "--memory cannot be")


def test_running_out_of_memory_on_one_rank_ends_all(program):
    # The limit is below what the budget promises, so an allocation fails. It does not count the
    # memory that a crew shares.
    limited = '[ "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" = 1 ] && ulimit -d 90000; exec "$@"'
    done = run("solve", *program, "--threads", 1, "--crew", 1, "--graph-shards", 1, "-o", "r.h5",
               ranks=3, rank_wrapper=["sh", "-c", limited, "sh"])
    assert_fault(done, 3, "out of memory")
