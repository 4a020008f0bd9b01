"""Real programs with a query on every vertex, against the baseline and GraphBLAS."""
from dataclasses import replace

from .bench import Bench
from .comparison import add_comparison, add_extremes, add_samples
from .inputs import Problem, weighted
from .report import Section
from .rivals import Rivals, estimate_rivals, verify
from .solves import Layout, Solved, solve

LEAST_BASELINE_STEP = 64
MOST_SAMPLED_PAIRS = 300_000_000  # of a query and a vertex that it reaches
GRAPHBLAS_SAMPLE = 1024
LARGE_QUERIES = 1_000_000  # graphs with more are left out of GraphBLAS, and run on one rank only


def baseline_sample(solved: Solved) -> str:
    step = sum(solved.reached.values()) // MOST_SAMPLED_PAIRS
    return f"every:{max(LEAST_BASELINE_STEP, step)}"


def solve_program(bench: Bench, name: str) -> tuple[dict[str, Solved], Rivals]:
    counts = solve(bench, Problem(bench.graph(name)))
    is_large = len(counts.reached) > LARGE_QUERIES
    rivals = estimate_rivals(bench, counts, baseline_sample(counts),
                             None if is_large else GRAPHBLAS_SAMPLE)
    alone = {"counts": counts}
    if name in bench.options.weighted:
        alone["weights"] = solve(bench, weighted(bench, counts.problem))
        verify(bench, alone["weights"])
    jobs = {}
    for kind, solved in alone.items():
        jobs[f"{name}, {kind}"] = solved
        if not is_large:
            jobs[f"{name}, {kind}, 2 ranks"] = solve(bench, solved.problem, Layout(ranks=2),
                                                     like=solved)
    # The answers have been checked, and those of a large graph take gigabytes.
    return {job: replace(solved, reached={}, scores={}) for job, solved in jobs.items()}, rivals


def run(bench: Bench) -> Section:
    programs = {name: solve_program(bench, name) for name in bench.options.programs}
    section = Section()
    add_comparison(section, {job: runs for jobs, _ in programs.values()
                             for job, runs in jobs.items()},
                   {job: rivals for jobs, rivals in programs.values() for job in jobs})
    add_extremes(section, [f"{name}, counts" for name in programs])
    for name, (_, rivals) in programs.items():
        add_samples(section, name, rivals)
    return section
