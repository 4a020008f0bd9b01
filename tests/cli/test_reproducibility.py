"""The result's bytes depend on the problem alone."""
import time

import pytest

from problems import Problem
from program import solve, write

PROBLEM = Problem(1300)  # three batches of queries
EVERYTHING = ["--all", "--sets", "--chunk", 50]


def plain_bytes(*flags):
    return solve(*PROBLEM.write(), *flags, "--threads", 1, output="plain.h5").read_bytes()


@pytest.mark.parametrize("schedule", ["batches", "work-graph", "levels"])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_any_layout(ranks, threads, schedule):
    result = solve(*PROBLEM.write(), *EVERYTHING, "--threads", threads, "--schedule", schedule,
                   ranks=ranks)
    assert result.read_bytes() == plain_bytes(*EVERYTHING)


def test_kahan_backward_on_three_ranks():
    flags = [*EVERYTHING, "--sum", "kahan", "--backward"]
    assert solve(*PROBLEM.write(), *flags, ranks=3).read_bytes() == plain_bytes(*flags)


def test_more_ranks_than_queries():
    flags = ["--sets", "--queries", write("two.tsv", [("b", "v7"), ("a", "v900"), ("b", "v3")])]
    assert solve(*PROBLEM.write(), *flags, ranks=5).read_bytes() == plain_bytes(*flags)


@pytest.mark.parametrize("ranks", [1, 2])
def test_shuffled_lines_and_other_file_names(ranks):
    result = solve(*PROBLEM.write("another ", shuffle_seed=5), *EVERYTHING, ranks=ranks,
                   output="a much longer name.hdf5")
    assert result.read_bytes() == plain_bytes(*EVERYTHING)


def test_a_later_run():
    earlier = plain_bytes(*EVERYTHING)
    time.sleep(1.1)  # HDF5's clock ticks in seconds
    assert plain_bytes(*EVERYTHING) == earlier


def test_sum_flags_leave_no_trace_without_weights():
    graph = PROBLEM.write()[0]
    plain = solve(graph).read_bytes()
    assert solve(graph, "--sum", "kahan", "--chunk", 3).read_bytes() == plain
