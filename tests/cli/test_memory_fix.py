"""Whoever does what the refusal of a small --memory says is not refused again."""
import random
import re
import sys
from pathlib import Path

import h5py
import pytest

from program import REPOSITORY, assert_fault, run, solve, write

sys.path.append(str(REPOSITORY / "perf" / "driver"))
from hard_graphs import HARD_GRAPHS  # noqa: E402

EDGES = 40_000
each_layout = pytest.mark.parametrize(
    "ranks, layout",
    [(1, ["--threads", 3]), (2, ["--threads", 1]), (2, ["--threads", 2, "--graph-shards", 2])],
    ids=["one rank", "two ranks", "two graph shards"])


def write_job(hard):
    Path("graph.tsv").write_text("".join(hard.lines))
    queries = ["--queries", write("queries.tsv", [("q", hard.seed)])] if hard.seed else ["--all"]
    sinks = ["--sets", "--sinks", write("sinks.tsv", zip(hard.sinks))] if hard.sinks else []
    return ["graph.tsv", *queries, *sinks]


def follow_the_fix(job, ranks):
    refused = run("solve", *job, "--memory", "1M", "-o", "result.h5", ranks=ranks)
    assert_fault(refused, 3, "MiB of memory")
    fix = re.search(r"^Fix: Give (--memory \d+M( --graph-shards \d+)?)", refused.stderr, re.M)[1]
    return solve(*job, *fix.split(), ranks=ranks)


@each_layout
@pytest.mark.parametrize("shape", HARD_GRAPHS)
def test_following_the_fix_once_is_enough(shape, ranks, layout):
    hard = HARD_GRAPHS[shape](EDGES)
    with h5py.File(follow_the_fix([*write_job(hard), *layout], ranks)) as result:
        assert result["queries/reached"][:].sum() == hard.reached


@each_layout
def test_the_fix_is_enough_for_summaries_that_outgrow_every_estimate(ranks, layout):
    """Each entry reaches most later vertices, so the search's table has to grow several times."""
    draw, vertices = random.Random(1).randrange, 10_000
    rows = [(vertex, vertex + draw(1, 50)) for vertex in range(vertices) for _ in range(3)]
    for site in range(vertices):
        rows += [(f"argument{site}", site, "call", site), (site, f"result{site}", "return", site)]
    job = [write("graph.tsv", rows), "--queries", write("queries.tsv", [("q", rows[0][0])])]
    roomy = solve(*job, output="roomy.h5")
    assert follow_the_fix([*job, *layout], ranks).read_bytes() == roomy.read_bytes()
