"""Timed runs of `sluice solve`, and what their run records say."""
import json
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import h5py

from .bench import Bench, WrongAnswer
from .inputs import Problem
from .report import Samples

Record = dict[str, Any]  # RESULT.h5.run.json, and "process_seconds"


@dataclass(frozen=True)
class Layout:
    ranks: int = 1
    threads: int | None = None
    graph_shards: int = 1
    crew: int | None = None

    def arguments(self) -> list[str | int]:
        threads: list[str | int] = ["--threads", self.threads] if self.threads else []
        crew: list[str | int] = ["--crew", self.crew] if self.crew else []
        return [*threads, *crew, "--graph-shards", self.graph_shards]

    def grid(self) -> str:
        return f"{self.ranks // self.graph_shards}×{self.graph_shards}"


@dataclass
class Solved:
    problem: Problem
    records: list[Record]
    reached: dict[str, int]
    scores: dict[str, float]

    def seconds(self) -> Samples:
        return Samples([record["process_seconds"] for record in self.records], "s")

    def phase_seconds(self, *phases: str) -> Samples:
        """The time that the slowest rank spent in these phases together."""
        return Samples([max(sum(rank["phase_seconds"].get(phase, 0.0) for phase in phases)
                            for rank in record["ranks"]) for record in self.records], "s")

    def phases(self) -> list[str]:
        return list(self.records[0]["phase_seconds"])

    def over_ranks(self, combine: Callable[[Iterable[int]], int], key: str) -> int:
        return statistics.median_high(combine(rank[key] for rank in record["ranks"])
                                      for record in self.records)

    def peak_bytes(self) -> int:
        return self.over_ranks(max, "peak_memory_bytes")


def require_equal(records: Iterable[Record], problem: Problem) -> None:
    digests = {record["result_sha256"] for record in records}
    if len(digests) > 1:
        raise WrongAnswer(f"runs on {problem.text} gave different results: {sorted(digests)}")


def solve(bench: Bench, problem: Problem, layout: Layout = Layout(), like: Solved | None = None,
          repeated: bool = True) -> Solved:
    """All the runs must give one result: that of `like`, if there is one."""
    bench.note(f"sluice on {(problem.native or problem.text).name}, {problem.matching}, "
               f"{'weights' if problem.weights else 'counts'}, grid {layout.grid()}")
    result = bench.work / "result.h5"

    def once() -> Record:
        done = bench.run([bench.sluice, "solve", *problem.arguments(), *layout.arguments(),
                          "--quiet", "-o", result], layout.ranks)
        record: Record = json.loads(result.with_suffix(".h5.run.json").read_text())
        return record | {"process_seconds": done.seconds}

    records = bench.repeat(once) if repeated else [once()]
    require_equal(records + (like.records if like else []), problem)
    with h5py.File(result) as file:
        names = file["queries/name"].asstr()[:].tolist()
        scores = file["queries/score"][:, 0].tolist() if problem.weights else []
        return Solved(problem, records, dict(zip(names, file["queries/reached"][:].tolist())),
                      dict(zip(names, scores)))
