"""The flags of `solve`, and what it says."""
import json
import os
import pty
import re
import socket
from pathlib import Path

import h5py
import pytest

from program import assert_fault, queries_of, run, solve, succeed, write

# s is inside a callee; it leaves by a return, then passes a matched call and opens another.
EDGES = [("s", "up", "return", 1), ("s", "in", "call", 2), ("in", "level", "return", 2),
         ("in", "stray", "return", 3), ("s", "s", "src")]


@pytest.fixture
def graph():
    return write("graph.tsv", EDGES)


def sets_of(*arguments):
    return {query["name"]: set(query["vertices"])
            for query in queries_of(solve(*arguments, "--sets"))}


@pytest.mark.parametrize("matching, reached", [
    ("same-level", {"s", "level"}),
    ("realizable", {"s", "level", "in"}),
    ("partially-balanced", {"s", "level", "in", "up"}),
    ("any", {"s", "level", "in", "up", "stray"})])
def test_matching(graph, matching, reached):
    assert sets_of(graph, "--matching", matching) == {"s": reached}
    assert f"matching {matching}" in succeed("solve", graph, "--matching", matching, "-ox").stdout


def test_backward(graph):
    assert sets_of(graph, "--all", "--backward")["level"] == {"level", "in", "s"}


def test_backward_realizable_warns_once(graph):
    done = succeed("solve", graph, "--backward", "--matching", "realizable", "-o", "r.h5", ranks=3)
    assert done.stderr.count("sluice: warning") == 1
    assert done.stdout.count("Solved 1 query (matching realizable, backward)") == 1
    assert succeed("solve", graph, "--backward", "-o", "r.h5").stderr == ""


def test_empty_lists(graph):
    plain = solve(graph).read_bytes()
    assert solve(graph, "--barriers", write("none.tsv", [])).read_bytes() == plain
    assert queries_of(solve(graph, "--sinks", "none.tsv"))[0]["sinks"] == []


@pytest.mark.parametrize("separator", ["comma", ","])
def test_separator(separator):
    Path("graph.csv").write_text("a b,c\n")
    assert sets_of("graph.csv", "--all", "--separator", separator)["a b"] == {"a b", "c"}


def test_header():
    graph = write("graph.tsv", [("from", "to"), ("a", "b")])
    assert succeed("solve", graph, "--all", "-o", "r.h5", ranks=3).stderr.count("sluice: note") == 1
    assert list(sets_of(graph, "--all", "--header", "no")) == ["a", "b", "to", "from"]
    graph = write("graph.tsv", [("x", "y"), ("a", "b")])
    assert list(sets_of(graph, "--all", "--header", "yes")) == ["a", "b"]


@pytest.mark.parametrize("ranks", [1, 3])
def test_graph_on_standard_input(graph, ranks):
    with open(graph) as text:
        assert solve("-", stdin=text, ranks=ranks).read_bytes() == solve(graph).read_bytes()


def test_standard_input_counts_as_an_input(graph):
    with open(graph) as text:
        assert_fault(run("solve", "-", "-o", graph, stdin=text), 2, "would replace the input")


def test_quiet(graph):
    done = succeed("solve", graph, "--quiet", "-o", "r.h5")
    assert (done.stdout, done.stderr) == ("", "")
    assert sorted(os.listdir()) == ["graph.tsv", "r.h5", "r.h5.run.json"]


@pytest.mark.parametrize("ranks", [1, 3])
def test_run_record(graph, ranks):
    with h5py.File(solve(graph, "--threads", 2, "--schedule", "work-graph", ranks=ranks)) as result:
        digest = result.attrs["result_sha256"]
    record = json.loads(Path("result.h5.run.json").read_text())
    assert record["result_sha256"] == digest
    assert succeed("--version").stdout.startswith(f"sluice {record['release']}\n")
    for version in record["compiler"], *(record["libraries"][x] for x in ("kokkos", "mpi", "hdf5")):
        assert re.search(r"\d\.\d", version)
    assert record["hosts"] == [socket.gethostname()]
    assert record["inputs"] == {"graph": os.path.abspath(graph)}
    assert (record["layout"]["ranks"], record["layout"]["schedule"]) == (ranks, "work-graph")
    assert 0 < record["phase_seconds"]["read graph"]
    assert sum(record["phase_seconds"].values()) <= record["total_seconds"]
    assert [rank["threads"] for rank in record["ranks"]] == [2] * ranks
    assert all(1e6 < rank["peak_memory_bytes"] < 1e10 for rank in record["ranks"])
    assert sum(rank["work"] for rank in record["ranks"]) > 0


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("command", [[], ["solve"], ["show"]])
def test_help(command, ranks):
    text = succeed(*command, "--help", ranks=ranks).stdout
    assert text.count("Usage:") == text.count("Example:") == 1


def test_no_mpi_without_a_launcher(graph):
    broken_mpi = {**os.environ, "OMPI_MCA_pml": "absent"}
    assert run("solve", graph, "-o", "r.h5", env=broken_mpi).returncode == 0
    assert run("solve", graph, "-o", "r.h5", env=broken_mpi, ranks=2).returncode != 0


@pytest.mark.parametrize("ranks", [1, 2])
def test_progress_only_on_a_terminal(graph, ranks):
    def on_terminal(*flags):
        screen, terminal = pty.openpty()
        succeed("solve", graph, "-o", "r.h5", *flags, ranks=ranks, stderr=terminal)
        os.write(terminal, b"$")
        text = b""
        while not text.endswith(b"$"):
            text += os.read(screen, 4096)
        os.close(screen)
        os.close(terminal)
        return text.decode()

    shown = on_terminal()
    assert shown.count("Reading") == 1 and shown.endswith(" \r$")
    assert on_terminal("--quiet") == "$"
    assert succeed("solve", graph, "-o", "r.h5", ranks=ranks).stderr == ""
