"""The digests that a graph file keeps, which solve believes and audit does not."""
import hashlib
import json
import zlib

import h5py
import pytest

from problems import Problem
from program import run, solve, succeed, write

SEALED = ["vertices/name_offsets", "vertices/name_bytes", "sites/name_offsets", "sites/name_bytes",
          "edges/offsets", "edges/to", "edges/kind", "edges/site", "vertices/is_source",
          "vertices/is_sink"]


def seal_of(graph):
    """As the manual describes it."""
    parts = [(graph.attrs["graph_sha256"] + graph.attrs["all_queries_sha256"]).encode()]
    parts += [graph[f"{path}_crc32"][:].astype("<u4").tobytes() for path in SEALED if path in graph]
    return hashlib.sha256(b"".join(parts)).hexdigest()


@pytest.mark.parametrize("ranks", [1, 3])
def test_they_are_those_of_a_solve_from_text(ranks):
    text = Problem(200).write()[0]
    succeed("import", text, "-o", "graph.h5", ranks=ranks)
    with h5py.File("graph.h5") as graph, h5py.File(solve(text, "--all")) as result:
        assert graph.attrs["graph_sha256"] == result.attrs["graph_sha256"]
        assert graph.attrs["all_queries_sha256"] == result.attrs["queries_sha256"]
        assert graph.attrs["seal_sha256"] == seal_of(graph)


@pytest.mark.parametrize("ranks", [1, 3])
def test_they_are_ignored_once_another_program_has_changed_an_edge(ranks):
    succeed("import", write("old.tsv", [("a", "b"), ("c", "d"), ("d", "b")]), "-o", "graph.h5")
    with h5py.File("graph.h5", "r+") as graph:
        graph["edges/to"][0] = 2
        graph["edges/to_crc32"][0] = zlib.crc32(graph["edges/to"][:])
    expected = solve(write("new.tsv", [("a", "c"), ("c", "d"), ("d", "b")]), "--all").read_bytes()
    assert solve("graph.h5", "--all", ranks=ranks).read_bytes() == expected


@pytest.mark.parametrize("stored, claimed", [("graph_sha256", "graph_sha256"),
                                             ("all_queries_sha256", "queries_sha256")])
def test_an_audit_finds_a_false_one(stored, claimed):
    succeed("import", Problem(50).write()[0], "-o", "graph.h5")
    with h5py.File("graph.h5", "r+") as graph:
        true = graph.attrs[stored]
        graph.attrs[stored] = "0" * 64
        graph.attrs["seal_sha256"] = seal_of(graph)
    solve("graph.h5", "--all")
    done = run("audit", "result.h5", "graph.h5", "--all", "--format", "json")
    [wrong] = json.loads(done.stdout)["differences"]
    assert (done.returncode, wrong["field"]) == (1, claimed)
    assert (wrong["stored"], wrong["found"]) == ("0" * 64, true)
