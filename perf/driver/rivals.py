"""Times the other solvers on samples of the queries, and holds Sluice's answers to theirs."""
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .bench import Bench, Command, Unfinished, WrongAnswer
from .solves import Solved

CHECKED_QUERIES = 8


@dataclass
class Estimate:
    program: str
    sampled: int
    queries: int
    load_seconds: float
    summary_seconds: float
    sample_seconds: float

    def seconds(self) -> float:
        scaled = self.sample_seconds * self.queries / self.sampled
        return self.load_seconds + self.summary_seconds + scaled


@dataclass
class NoEstimate:
    """Of a solver that did not finish even its sample."""
    reason: str
    least_seconds: float | None


Rivals = dict[str, Estimate | NoEstimate]


def spread_sample(solved: Solved, size: int) -> list[str]:
    """Queries at even steps through the order of their reach, in the problem's own order.

    Most queries reach a few vertices and the rest much of the graph, so the cost of a small random
    sample would depend on luck.
    """
    by_reach = sorted(solved.reached, key=solved.reached.__getitem__)
    size = min(size, len(by_reach))
    chosen = {by_reach[(2 * i + 1) * len(by_reach) // (2 * size)] for i in range(size)}
    return [name for name in solved.reached if name in chosen]


def ask(bench: Bench, program: Path, solved: Solved, sample: int | str,
        *words: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each query's answer, and the figures of the run. `sample` is a size, or every:K."""
    problem = solved.problem
    bench.note(f"{program.name} on {problem.text.name}, {problem.matching}, sample {sample}")
    seeds: str | Path = str(sample)
    if isinstance(sample, int):
        seeds = bench.work / "sample.tsv"
        seeds.write_text(problem.seed_lines(spread_sample(solved, sample)))
    limits: Command = [*bench.time_limit(), "prlimit", f"--as={int(1e9 * bench.options.limit_gb)}"]
    done = bench.run([*limits, program, problem.text, seeds, problem.matching, *words])
    answers = {name: rest for name, *rest in map(str.split, done.output.splitlines())}
    if not answers or (isinstance(sample, int) and len(answers) < min(sample, len(solved.reached))):
        raise WrongAnswer(f"{program} answered only {len(answers)} queries on {problem.text}")
    for name, (count, *_) in answers.items():
        if solved.reached.get(name) != int(count):
            raise WrongAnswer(f"query {name} on {problem.text}, {problem.matching}: Sluice reaches "
                              f"{solved.reached.get(name)} vertices and {program} {count}")
    figures = done.errors.splitlines()[-1].split()
    return answers, dict(zip(figures[::2], figures[1::2]))


def estimate(bench: Bench, program: Path, solved: Solved, sample: int | str) -> Estimate:
    answers, figures = ask(bench, program, solved, sample)
    return Estimate(str(program), len(answers), len(solved.reached), float(figures["load_s"]),
                    float(figures["summary_s"]), float(figures["query_s"]))


def estimate_rivals(bench: Bench, solved: Solved, baseline_sample: int | str,
                    graphblas_sample: int | None) -> Rivals:
    solvers = {"baseline": (bench.baseline, baseline_sample)}
    if not bench.program("graphblas").exists():
        bench.note("left out GraphBLAS, which this build lacks")
    elif graphblas_sample:
        solvers["GraphBLAS"] = bench.program("graphblas"), graphblas_sample
    rivals: Rivals = {}
    for name, (program, sample) in solvers.items():
        try:
            rivals[name] = estimate(bench, program, solved, sample)
        except Unfinished as error:
            rivals[name] = NoEstimate(error.reason, error.least_seconds)
    return rivals


def is_sum_of(score: float, terms: Iterable[float]) -> bool:
    """Within one rounding, and what double-double may lose of the terms' magnitudes."""
    terms = list(terms)
    exact = math.fsum(terms)
    lost = 2.0 ** -104 * len(terms) * math.fsum(map(abs, terms))
    return abs(score - exact) <= math.ulp(exact) + lost


def verify(bench: Bench, solved: Solved) -> None:
    """Checks the counts of a few queries against the plain solver, and any scores too."""
    weights = solved.problem.weights
    answers, _ = ask(bench, bench.program("baseline"), solved, CHECKED_QUERIES,
                     *(["sets"] if weights else []))
    if not weights:
        return
    vertices, values = np.loadtxt(weights, unpack=True)
    weight_of = np.bincount(vertices.astype(np.int64), values)
    for name, (_count, *reached) in answers.items():
        if not is_sum_of(solved.scores[name], weight_of[list(map(int, reached))].tolist()):
            raise WrongAnswer(f"query {name} on {solved.problem.text}: Sluice's score, "
                              f"{solved.scores[name]!r}, is not the sum of the weights it reaches")
