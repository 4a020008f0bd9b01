"""Ranks that share a machine's memory, and ranks that cannot."""
import json
from pathlib import Path

import pytest

from problems import Problem
from program import solve


def layout_of(result):
    return json.loads(Path(f"{result}.run.json").read_text())["layout"]


def on_rank(rank, action):
    """A wrapper that does something in a shell before one of the ranks starts."""
    return ["sh", "-c", f'[ "${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}" = {rank} ] && {action}; '
            'exec "$@"', "sh"]


@pytest.fixture
def job(in_empty_folder):
    return [*Problem(700).write(), "--all", "--sets", "--chunk", 50, "--threads", 1]


@pytest.mark.parametrize("ranks, graph_shards, flags, crew", [
    (5, 1, [], 5), (6, 2, [], 3), (6, 1, ["--crew", 4], 3), (8, 2, ["--crew", 2], 2),
    (3, 1, ["--crew", 1], 1)])
def test_a_crew_is_as_large_as_allowed_and_changes_no_byte(job, ranks, graph_shards, flags, crew):
    expected = solve(*job).read_bytes()
    result = solve(*job, "--graph-shards", graph_shards, *flags, ranks=ranks)
    assert layout_of(result)["crew"] == crew
    assert result.read_bytes() == expected


def test_ranks_that_cannot_share_memory_work_alone(job):
    expected = solve(*job).read_bytes()
    # Shared memory is a sparse file, which is far longer than this limit.
    result = solve(*job, "--graph-shards", 1, ranks=3, rank_wrapper=on_rank(0, "ulimit -f 1000000"))
    assert layout_of(result)["crew"] == 1
    assert result.read_bytes() == expected
