"""Text files of many blocks, however they reach the ranks."""
import gzip
import os
import random
import shutil
from pathlib import Path

import pytest

from problems import Problem
from program import assert_fault, queries_of, run, solve, succeed, write

OWN_FOLDER = ["sh", "-c", 'cd "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" && exec "$@"', "sh"]


@pytest.fixture
def rows():
    """Writes graph.tsv and queries.tsv, and gives the rows of the queries."""
    problem, draw = Problem(8000), random.Random(2)
    write("graph.tsv", problem.edges)
    seeds = [(f"query {draw.randrange(900)}", draw.choice(problem.vertices)) for _ in range(20000)]
    write("queries.tsv", seeds)
    assert min(map(os.path.getsize, ["graph.tsv", "queries.tsv"])) > 2 * 2 ** 17
    return seeds


def test_every_way_of_reading_gives_the_same_result(rows):
    inputs = "graph.tsv", "--queries", "queries.tsv"
    expected = solve(*inputs).read_bytes()
    names = [query["name"] for query in queries_of("result.h5")]
    assert names == list(dict.fromkeys(name for name, _ in rows))
    assert solve(*inputs, ranks=3).read_bytes() == expected
    succeed("audit", "result.h5", *inputs, ranks=3)

    Path("queries.gz").write_bytes(gzip.compress(Path("queries.tsv").read_bytes()))
    with open("graph.tsv") as graph:
        assert solve("-", "--queries", "queries.gz", ranks=3, stdin=graph).read_bytes() == expected


def test_only_the_files_of_rank_0_count(rows):
    inputs = "graph.tsv", "--queries", "queries.tsv"
    expected = solve(*inputs).read_bytes()
    for folder in "012":
        os.mkdir(folder)
        write(f"{folder}/queries.tsv", rows if folder == "0" else rows[::-1])
    shutil.copy("graph.tsv", "0")
    solve(*inputs, ranks=3, rank_wrapper=OWN_FOLDER)
    assert Path("0/result.h5").read_bytes() == expected


@pytest.mark.parametrize("ranks", [1, 3])
def test_first_bad_line_is_named(rows, ranks):
    rows[12344], rows[19000] = ("query", "nowhere"), ("x" * 2 ** 21,)
    write("queries.tsv", rows)
    done = run("solve", "graph.tsv", "--queries", "queries.tsv", "-o", "never.h5", ranks=ranks)
    assert_fault(done, 2, "queries.tsv:12345: ")
