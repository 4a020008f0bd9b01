"""Scores and totals against the documented order of operations, in plain Python."""
import functools
import math
import operator

import h5py
import pytest

from problems import Problem, vertex_order
from program import assert_fault, queries_of, run, solve, write
from recipes import RECIPES

PROBLEM = Problem(200)


def ordered_sum(terms, method, chunk):
    """A term that is None has a place in its chunk, but is not added."""
    reached = [term is not None for term in terms]
    return RECIPES["ordered_sum"](terms, reached, chunk, kahan=method == "kahan")


def terms_of(query, channel):
    reached = set(query["vertices"])
    return [PROBLEM.weights[vertex][channel] if vertex in reached else None
            for vertex in sorted(PROBLEM.weights, key=vertex_order)]


@pytest.mark.parametrize("chunk, ranks", [(1, 1), (7, 1), (7, 3), (64, 1), (4096, 1)])
@pytest.mark.parametrize("method", ["kahan", "double-double"])
def test_every_bit(method, chunk, ranks):
    path = solve(*PROBLEM.write(), "--all", "--sets", "--sum", method, "--chunk", chunk,
                 ranks=ranks)
    queries = queries_of(path)
    with h5py.File(path) as result:
        assert (result.attrs["sum"], result.attrs["chunk"]) == (method, chunk)
        totals = result["totals"][:].tolist()
    for channel in 0, 1:
        scores = [ordered_sum(terms_of(query, channel), method, chunk) for query in queries]
        assert [query["scores"][channel].hex() for query in queries] == [s.hex() for s in scores]
        assert totals[channel].hex() == ordered_sum(scores, method, chunk).hex()


@pytest.mark.parametrize("chunk, ranks, shards", [(1, 1, 1), (4096, 1, 1), (7, 2, 2)])
def test_exact_is_the_true_sum_rounded_once(chunk, ranks, shards):
    path = solve(*PROBLEM.write(), "--all", "--sets", "--sum", "exact", "--chunk", chunk,
                 "--graph-shards", shards, ranks=ranks)
    queries = queries_of(path)
    with h5py.File(path) as result:
        assert result.attrs["sum"] == "exact"
        totals = result["totals"][:].tolist()
    for channel in 0, 1:
        scores = [RECIPES["exact_sum"](term for term in terms_of(query, channel) if term)
                  for query in queries]
        assert [query["scores"][channel].hex() for query in queries] == [s.hex() for s in scores]
        assert totals[channel].hex() == RECIPES["exact_sum"](scores).hex()


def exact_chain(*weights):
    """The arguments for one query, which reaches these weights."""
    return [write("graph.tsv", [(i, i + 1) for i in range(len(weights))]), "--sum", "exact",
            "--queries", write("queries.tsv", [("q", 0)]),
            "--weights", write("weights.tsv", enumerate(weights))]


@pytest.mark.parametrize("weights, score", [
    ((1e40, 1e20, 1, -1e40, -1e20), 1), ((1.7e308, 1.7e308, 5e-324, -1.7e308, -1.7e308), 5e-324)])
def test_exact_loses_nothing_on_the_way(weights, score):
    assert queries_of(solve(*exact_chain(*weights)))[0]["scores"] == [score]


def test_exact_refuses_a_true_sum_that_overflows():
    assert_fault(run("solve", *exact_chain(1.7e308, 1.7e308), "-o", "result.h5"), 2, "overflows")


def test_a_plain_sum_of_these_weights_depends_on_the_order():
    queries = queries_of(solve(*PROBLEM.write(), "--all", "--sets"))
    changed = 0
    for query in queries:
        terms = [term for term in terms_of(query, 0) if term is not None]
        forward, backward = (functools.reduce(operator.add, order, 0.0)
                             for order in (terms, terms[::-1]))
        changed += forward != backward
    assert changed > len(queries) // 4


def test_fast_is_within_the_bound_of_any_plain_sum():
    for query in queries_of(solve(*PROBLEM.write(), "--all", "--sets", "--sum", "fast", ranks=2)):
        terms = [term for term in terms_of(query, 1) if term is not None]
        bound = len(terms) * 2.0 ** -52 * math.fsum(map(abs, terms))
        assert abs(query["scores"][1] - math.fsum(terms)) <= bound


def test_double_double_keeps_a_small_term_between_large_ones():
    graph = write("graph.tsv", [("a", "b"), ("b", "c")])
    weights = write("weights.tsv", [("a", "1e16"), ("b", "1"), ("c", "-1e16")])
    assert queries_of(solve(graph, "--all", "--weights", weights))[0]["scores"] == [1.0]
