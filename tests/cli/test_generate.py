"""`sluice generate` writes the same files everywhere, with the shape that its page promises."""
import hashlib
import math
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

import h5py
import pytest

from program import REPOSITORY, SLUICE, assert_fault, queries_of, run, solve, succeed

INPUTS = ["--queries", "queries.tsv", "--weights", "weights.tsv"]

DIGESTS = {
    "graph.tsv": "6c1eec766148e0bfd1a1a352e36f922df9b0110170a3bf21bf0342fcdeb9d11b",
    "queries.tsv": "e84cc66bcd3959d555e27d67fb7f23ec6fa4cd833c5c9f110246684400ddecb5",
    "weights.tsv": "d7536cb7530c65a3a04566c058a905b77dbea800d9361adbada0507112def889",
}

SPARSE_DIGESTS = {
    "graph.tsv": "8e660f2678790b3803dad6fa6380b2275e5e0484c18f6e762764bada027f7e42",
    "queries.tsv": "71b91dfc34f57b165332c40bd331a0ab831fc8d8ce8ae72558c64cf434d937bf",
    "weights.tsv": "ddad3ab8f203692f50e33fc50be1cbece5bc1959173cdb071661af83352498d1",
}

# The least and the most for the first numbers of a row of perf/graph_shape.py.
DENSE_SHAPE = {
    "edges per vertex": [(1.4, 1.5)],
    "out-degree: median / 99% / most": [(1, 1), (7, 13), (2000, 12000)],
    "in-degree: median / 99% / most": [(1, 1), (5, 9), (50, 1400)],
    "calls / returns, of edges": [(16, 22), (6, 9)],
    "calls / returns per site": [(10, 14), (4, 6)],
    "largest strong component": [(28, 42)],
    "largest recursive group, of entries": [(8, 25)],
    "edges that span at most 16 numbers": [(14, 29)],
    "cut into 4 by number": [(29, 43)],
    "cut into 4 by METIS": [(0.5, 4)],
    "summary edges per edge": [(1.0, 1.4)],
    "entry pairs per vertex": [(3, 4.5)],
    "partially-balanced: median, vertices": [(2, 14)],
    "partially-balanced: mean / 90%": [(9, 15), (34, 46)],
    "partially-balanced: queries past 1%": [(26, 40)],
    "same-level: median, vertices": [(2, 6)],
    "same-level: mean / 90%": [(0.1, 0.25)],
    "same-level: queries past 1%": [(2, 5)],
}
SPARSE_SHAPE = {
    "edges per vertex": [(1.26, 1.3)],
    "out-degree: median / 99% / most": [(1, 1), (6, 10), (1000, 5000)],
    "in-degree: median / 99% / most": [(1, 1), (3, 4), (50, 1700)],
    "calls / returns, of edges": [(2, 3), (1, 1.5)],
    "calls / returns per site": [(11, 16), (5, 8)],
    "procedure's vertices: median / 99% / most": [(100, 300), (20_000, 100_000)],
    "summary edges per edge": [(0.02, 0.04)],
    "partially-balanced: mean, vertices": [(900, 2100)],
    "partially-balanced: median / 75% / 90% / 99% / most": [(3, 5), (14, 30), (200, 700)],
    "same-level: mean, vertices": [(400, 1100)],
}


def generate(edges, *flags, output="graph.tsv", **options):
    return succeed("generate", "--edges", edges, "-o", output, *flags, **options)


def rows_of(name):
    return [tuple(line.split("\t")) for line in Path(name).read_text().splitlines()]


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("edges, shape, digests", [
    (50_001, [], DIGESTS),
    (50_001, ["--shape", "dense"], DIGESTS),
    (300_001, ["--shape", "sparse"], SPARSE_DIGESTS),
])
def test_a_seed_gives_these_bytes(edges, shape, digests, ranks):
    generate(edges, *shape, "--seed", 7, *INPUTS, ranks=ranks)
    assert {name: hashlib.sha256(Path(name).read_bytes()).hexdigest()
            for name in os.listdir()} == digests


@pytest.mark.parametrize("edges, shape, digests",
                         [(50_001, "dense", DIGESTS), (300_001, "sparse", SPARSE_DIGESTS)])
def test_the_seed_changes_every_file(edges, shape, digests):
    generate(edges, "--shape", shape, "--seed", 8, *INPUTS)
    for name, digest in digests.items():
        assert hashlib.sha256(Path(name).read_bytes()).hexdigest() != digest


@pytest.mark.parametrize("edges", [1, 2, 7, 100, 40_000])
@pytest.mark.parametrize("shape", ["dense", "sparse"])
def test_counts_are_exact_and_solve_takes_the_files(edges, shape):
    said = generate(edges, "--shape", shape, *INPUTS, "--query-count", 9).stdout
    rows = rows_of("graph.tsv")
    assert len(rows) == len(set(rows)) == edges
    assert {(row[2], len(row)) for row in rows} <= {("a", 3), ("call_i", 4), ("ret_i", 4)}
    names = [row[0] for row in rows_of("weights.tsv")]
    assert names == [str(number) for number in range(len(names))]
    assert set(names) == {name for row in rows for name in row[:2]}
    assert f"{len(names):,} vertices and {edges:,} edge" in said
    solved = queries_of(solve("graph.tsv", *INPUTS))
    assert [query["name"] for query in solved] == [f"q{number}" for number in range(9)]


@pytest.mark.parametrize("edges, shape, ranks", [
    (1, "dense", 2), (50_001, "dense", 1), (50_001, "dense", 3), (262_147, "sparse", 2)])
def test_text_and_native_graphs_give_the_same_result(edges, shape, ranks):
    generate(edges, "--shape", shape, *INPUTS, "--query-count", 99)
    generate(edges, "--shape", shape, output="graph.h5", ranks=ranks)
    assert h5py.is_hdf5("graph.h5")
    from_text = solve("graph.tsv", *INPUTS).read_bytes()
    assert solve("graph.h5", *INPUTS).read_bytes() == from_text


def test_weights_have_both_signs_in_thirty_decades():
    generate(5000, "--weights", "weights.tsv")
    weights = [float(weight) for _, weight in rows_of("weights.tsv")]
    assert {(weight < 0, math.floor(math.log10(abs(weight)))) for weight in weights} == {
        (negative, decade) for negative in (False, True) for decade in range(-15, 15)}


def assert_shape(expected, *flags):
    table = subprocess.check_output(
        [sys.executable, REPOSITORY / "perf/graph_shape.py", "--sluice", SLUICE, "graph.tsv",
         *flags], text=True)
    cells = dict(re.findall(r"^\| (.+) \| (.+) \|$", table, re.MULTILINE))
    for row, ranges in expected.items():
        for number, (least, most) in zip(cells[row].split(" / "), ranges):
            assert least <= float(re.sub("[,%]", "", number)) <= most, row


@pytest.mark.parametrize("edges", [200_000, 800_000])
def test_dense_shape(edges):
    generate(edges)
    assert_shape(DENSE_SHAPE)


@pytest.mark.parametrize("edges", [750_000, 2_000_000])
def test_sparse_shape(edges):
    generate(edges, "--shape", "sparse")
    assert_shape(SPARSE_SHAPE, "--queries", "16384", "--rows", "edges", "procedures", "reach")


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("flags, words", [
    (["--edges", 0, "-o", "g"], "--edges cannot be '0'"),
    (["--edges", 10**12 + 1, "-o", "g"], "--edges cannot be"),
    (["--edges", 9, "--shape", "round", "-o", "g"], "--shape cannot be 'round'"),
    (["--edges", 9, "-o", "-"], "--output cannot go to standard output"),
    (["--edges", 9, "-o", "g", "--weights", "./g"], "--output and --weights both name ./g"),
    (["--edges", 9, "-o", "g", "--queries", "absent/q"], "cannot write absent/q"),
])
def test_bad_usage_writes_nothing(flags, words, ranks):
    assert_fault(run("generate", *flags, ranks=ranks), 2, words)
    assert not os.listdir()


# The first runs out of room as it writes, and the second is refused before it starts.
@pytest.mark.parametrize("edges", [100_000, 10**12])
def test_no_room_keeps_the_earlier_file(edges):
    Path("graph.tsv").write_text("earlier")
    done = run("generate", "--edges", edges, "-o", "graph.tsv",
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)))
    assert_fault(done, 3, "cannot write graph.tsv")
    assert os.listdir() == ["graph.tsv"]
    assert Path("graph.tsv").read_text() == "earlier"
