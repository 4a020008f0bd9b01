"""Prints a Markdown table that compares the shapes of graphs.

A graph is a text file as `sluice generate` writes it: tabs, integer names, and the labels a, call_i
and ret_i. docs/generate.md explains the rows.
"""
import argparse
import ctypes
import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Rows = dict[str, str]

FLOW, CALL, RETURN, SOURCE = range(4)
LABELS = {b"\ta\n": b" 0 0\n", b"\tcall_i": b" 1", b"\tret_i": b" 2", b"\tsrc\n": b" 3 0\n"}
PIVOTS = 16
PARTS = 4


@dataclass
class Graph:
    """Distinct edges, between vertices that are numbered by the order of their names."""
    path: Path
    names: Integers
    tails: Integers
    heads: Integers
    kinds: Integers
    sites: Integers

    def entries(self) -> Integers:
        return np.flatnonzero(np.bincount(self.heads[self.kinds == CALL]))


def read_graph(path: Path) -> Graph:
    text = path.read_bytes()
    for label, numbers in LABELS.items():
        text = text.replace(label, numbers)
    rows = np.fromstring(text, dtype=np.int64, sep=" ").reshape(-1, 4)
    rows = rows[rows[:, 2] != SOURCE]
    rows = rows[np.lexsort(rows.T)]
    rows = rows[np.append(True, (rows[1:] != rows[:-1]).any(axis=1))]
    names, ends = np.unique(rows[:, :2], return_inverse=True)
    tails, heads = ends.reshape(-1, 2).T
    return Graph(path, names, tails, heads, rows[:, 2], rows[:, 3])


class Adjacency:
    def __init__(self, vertices: int, tails: Integers, heads: Integers) -> None:
        self.degrees = np.bincount(tails, minlength=vertices)
        self.starts = np.append(0, np.cumsum(self.degrees))
        self.heads = heads[np.argsort(tails, kind="stable")]

    def reached_from(self, seed: int) -> NDArray[np.bool_]:
        reached = np.zeros(len(self.degrees), dtype=np.bool_)
        frontier = np.array([seed])
        while len(frontier):
            reached[frontier] = True
            counts = self.degrees[frontier]
            shifts = np.repeat(self.starts[frontier + 1] - np.cumsum(counts), counts)
            heads = self.heads[shifts + np.arange(len(shifts))]
            frontier = np.unique(heads[~reached[heads]])
        return reached


def percent(share: float) -> str:
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def spread(counts: Integers, percentiles: tuple[int, ...] = (50, 99, 100)) -> str:
    return " / ".join(f"{value:,.0f}" for value in np.percentile(counts, percentiles))


def edge_rows(graph: Graph) -> Rows:
    vertices, edges = len(graph.names), len(graph.tails)
    calls, returns = graph.kinds == CALL, graph.kinds == RETURN
    sites = max(1, len(np.unique(graph.sites[calls | returns])))
    return {
        "edges": f"{edges:,}",
        "edges per vertex": f"{edges / vertices:.2f}",
        "out-degree: median / 99% / most": spread(np.bincount(graph.tails, minlength=vertices)),
        "in-degree: median / 99% / most": spread(np.bincount(graph.heads, minlength=vertices)),
        "calls / returns, of edges": f"{percent(calls.mean())} / {percent(returns.mean())}",
        "calls / returns per site": f"{calls.sum() / sites:.1f} / {returns.sum() / sites:.1f}",
    }


def procedure_rows(graph: Graph) -> Rows:
    """For graphs that number one procedure after another, so that no flow edge spans the border."""
    vertices, flows = len(graph.names), graph.kinds == FLOW
    lows, highs = np.sort([graph.tails[flows], graph.heads[flows]], axis=0)
    spanning = np.cumsum(np.bincount(lows, minlength=vertices)
                         - np.bincount(highs, minlength=vertices))
    sizes = np.diff(np.flatnonzero(spanning == 0), prepend=-1)
    return {
        "procedure's vertices: median / 99% / most": spread(sizes),
        "a vertex's procedure: 10% / median / 90%": spread(np.repeat(sizes, sizes), (10, 50, 90)),
        "flow edges' span: 25% / median / 90%": spread(highs - lows, (25, 50, 90)),
        "flow edges that lead to a higher number":
            percent((graph.heads[flows] > graph.tails[flows]).mean()),
    }


def largest_component(tails: Integers, heads: Integers, counted: Integers) -> float:
    """The most of `counted`, as a share, in the strong component of a well-connected vertex."""
    vertices = 1 + max(tails.max(), heads.max())
    forward, backward = Adjacency(vertices, tails, heads), Adjacency(vertices, heads, tails)
    merit = forward.degrees * backward.degrees
    largest = 0.0
    for _ in range(PIVOTS):
        pivot = int(merit.argmax())
        component = forward.reached_from(pivot) & backward.reached_from(pivot)
        merit[component] = 0
        largest = max(largest, component[counted].mean())
    return largest


def recursive_group(graph: Graph) -> float:
    """The share of entries that call each other, if every call is taken to return."""
    calls, returns = graph.kinds == CALL, graph.kinds == RETURN
    sites = len(graph.names) + np.unique(graph.sites, return_inverse=True)[1]
    tails = np.append(np.where(returns, sites, graph.tails), graph.tails[calls])
    return largest_component(tails, np.append(graph.heads, sites[calls]), graph.entries())


def metis_parts(graph: Graph) -> NDArray[np.int32]:
    vertices = len(graph.names)
    pairs = np.unique(np.append(graph.tails * vertices + graph.heads,
                                graph.heads * vertices + graph.tails))
    tails, heads = np.divmod(pairs, vertices)
    links = Adjacency(vertices, tails[tails != heads], heads[tails != heads])
    parts = np.zeros(vertices, dtype=np.int32)
    arguments = [[vertices], [1], links.starts, links.heads, None, None, None, [PARTS], None, None,
                 None, [0], parts]
    status = ctypes.CDLL("libmetis.so.5").METIS_PartGraphKway(
        *(None if each is None else np.asarray(each, np.int32).ctypes for each in arguments))
    if status != 1:
        raise RuntimeError(f"METIS failed on {graph.path} with status {status}")
    return parts


def structure_rows(graph: Graph) -> Rows:
    vertices = np.arange(len(graph.names))
    ranges, parts = vertices * PARTS // len(vertices), metis_parts(graph)
    distances = np.abs(graph.tails - graph.heads)
    return {
        "largest strong component": percent(largest_component(graph.tails, graph.heads, vertices)),
        "largest recursive group, of entries": percent(recursive_group(graph)),
        "edges that span at most 16 numbers": percent((distances <= 16).mean()),
        f"cut into {PARTS} by number": percent((ranges[graph.tails] != ranges[graph.heads]).mean()),
        f"cut into {PARTS} by METIS": percent((parts[graph.tails] != parts[graph.heads]).mean()),
    }


def solve(sluice: str, graph: Graph, seeds: Integers, matching: str) -> tuple[Integers, int]:
    """How many vertices each seed reaches, and the number of summary edges."""
    with tempfile.TemporaryDirectory() as folder:
        queries, result = Path(folder, "queries.tsv"), Path(folder, "result.h5")
        np.savetxt(queries, graph.names[seeds], fmt="%d")
        subprocess.run([sluice, "solve", graph.path, "--queries", queries, "--matching", matching,
                        "--quiet", "-o", result], check=True)
        shown = json.loads(subprocess.check_output([sluice, "show", result, "--format", "json"]))
        record = json.loads(Path(f"{result}.run.json").read_text())
    return np.array([query["reached"] for query in shown["queries"]]), record["summary_edges"]


def random_vertices(graph: Graph, count: int) -> Integers:
    return np.random.RandomState(1).permutation(len(graph.names))[:count]


def share_rows(sluice: str, graph: Graph, queries: int) -> Rows:
    vertices = len(graph.names)
    sample = random_vertices(graph, queries)
    entries = graph.entries()
    balanced, summaries = solve(sluice, graph, sample, "partially-balanced")
    same_level, _ = solve(sluice, graph, np.union1d(sample, entries), "same-level")
    by_vertex = np.zeros(vertices, dtype=np.int64)
    by_vertex[np.union1d(sample, entries)] = same_level
    rows = {"summary edges per edge": f"{summaries / len(graph.tails):.2f}",
            "entry pairs per vertex": f"{by_vertex[entries].sum() / vertices:.1f}"}
    for mode, reached in ("partially-balanced", balanced), ("same-level", by_vertex[sample]):
        rows[f"{mode}: median, vertices"] = f"{np.median(reached):,.0f}"
        rows[f"{mode}: mean / 90%"] = (f"{percent(reached.mean() / vertices)} / "
                                       f"{percent(np.percentile(reached, 90) / vertices)}")
        rows[f"{mode}: queries past 1%"] = percent((reached > vertices / 100).mean())
    return rows


def reach_rows(sluice: str, graph: Graph, queries: int) -> Rows:
    rows = {}
    for mode in "partially-balanced", "same-level":
        reached, summaries = solve(sluice, graph, random_vertices(graph, queries), mode)
        rows["summary edges per edge"] = f"{summaries / len(graph.tails):.2f}"
        rows[f"{mode}: mean, vertices"] = f"{reached.mean():,.0f}"
        rows[f"{mode}: median / 75% / 90% / 99% / most"] = spread(reached, (50, 75, 90, 99, 100))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", metavar="GRAPH", type=Path, nargs="+")
    parser.add_argument("--sluice", default="sluice", help="the program (default: from PATH)")
    parser.add_argument("--queries", type=int, default=2048, metavar="N",
                        help="random vertices that the reach comes from (default 2048)")
    groups: dict[str, Callable[[Graph], Rows]] = {
        "edges": edge_rows, "procedures": procedure_rows, "structure": structure_rows,
        "shares": lambda graph: share_rows(options.sluice, graph, options.queries),
        "reach": lambda graph: reach_rows(options.sluice, graph, options.queries)}
    parser.add_argument("--rows", nargs="+", choices=groups,
                        default=["edges", "structure", "shares"],
                        help="shares is reach as a share of the graph, and reach is in vertices "
                             "(default: edges structure shares)")
    options: argparse.Namespace = parser.parse_args()
    columns = [{row: cell for group in options.rows for row, cell in groups[group](graph).items()}
               for graph in map(read_graph, options.graphs)]
    print("| |", " | ".join(path.stem for path in options.graphs), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in columns[0]:
        print("|", " | ".join([row, *(column[row] for column in columns)]), "|")


if __name__ == "__main__":
    main()
