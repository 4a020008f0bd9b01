"""The digests and attributes of a result, against their documented recipes."""
import h5py
import pytest

from problems import Problem, vertex_order
from program import queries_of, solve, write
from recipes import RECIPES

PROBLEM = Problem(120)


def in_order(names):
    return sorted(set(names), key=vertex_order)


@pytest.mark.parametrize("everything", [False, True])
def test_result_sha256(everything):
    arguments = PROBLEM.write() + ["--sets"] if everything else PROBLEM.write()[:1]
    with h5py.File(solve(*arguments)) as result:
        assert result.attrs["result_sha256"] == RECIPES["result_sha256"](result)
        datasets = []
        result.visititems(lambda _, item: datasets.append(item) if hasattr(item, "dtype") else None)
        expected = RECIPES["PATHS"] if everything else ["/queries/name", "/queries/reached"]
        assert sorted(dataset.name for dataset in datasets) == expected
        for dataset in datasets:
            assert dataset.attrs["sha256"] == RECIPES["dataset_sha256"](dataset)


def test_reading_hits():
    path = solve(*PROBLEM.write(), "--all", "--sets")
    with h5py.File(path) as result:
        for row, query in enumerate(queries_of(path)):
            reached_sinks = in_order(set(query["vertices"]) & set(PROBLEM.sinks))
            assert RECIPES["sinks_of"](result, row) == reached_sinks


@pytest.mark.parametrize("ranks", [1, 3])
def test_attributes(ranks):
    digest = RECIPES["input_sha256"]
    vertices = in_order(PROBLEM.vertices)
    sites = in_order(edge[3] for edge in PROBLEM.edges if len(edge) == 4)
    edges = {(vertices.index(start), vertices.index(end),
              4 * (sites.index(*site) if site else 0)
              + ["flow", "call", "return", "jump"].index(label))
             for start, end, label, *site in PROBLEM.edges}
    weighted = in_order(PROBLEM.weights)
    queries = write("queries.tsv", [("z", "v10"), ("é", "v2"), ("z", "v9"), ("z", "v10")])

    with h5py.File(solve(*PROBLEM.write(), "--queries", queries, ranks=ranks)) as result:
        assert dict(result.attrs) == {
            "format": "sluice-result", "format_version": 1,
            "matching": "partially-balanced", "backward": 0, "sum": "double-double", "chunk": 4096,
            "graph_sha256": digest(vertices, sites, sorted(edges),
                                   sorted(map(vertices.index, PROBLEM.sources))),
            "queries_sha256": digest(["z", "é"], [2, 1], ["v9", "v10", "v2"]),
            "weights_sha256": digest(["w1", "w2"], weighted,
                                     [w for vertex in weighted for w in PROBLEM.weights[vertex]]),
            "sinks_sha256": digest(in_order(PROBLEM.sinks)),
            "barriers_sha256": digest(in_order(PROBLEM.barriers)),
            "result_sha256": RECIPES["result_sha256"](result),
        }
