"""Many queries on a graph far larger than the cache: speed, and the use of two cores."""
from dataclasses import replace

from .bench import Bench
from .comparison import add_comparison, add_samples
from .inputs import Problem, generate
from .report import Quantity, Row, Section
from .rivals import estimate_rivals, verify
from .solves import Layout, Solved, solve

BASELINE_SAMPLE = 48
GRAPHBLAS_SAMPLE = 32
ONE_CORE = Layout(threads=1)
TWO_CORES = {"2 threads": Layout(threads=2), "2 ranks": Layout(ranks=2, threads=1)}


def compare_cores(bench: Bench, section: Section, kind: str, problem: Problem) -> dict[str, Solved]:
    """The layouts take turns, so that a drift in the machine's speed meets them all alike."""
    layouts = {"1 core": ONE_CORE} | TWO_CORES
    runs: dict[str, Solved] = {}
    for _ in range(bench.options.repetitions):
        for name, layout in layouts.items():
            solved = solve(bench, problem, layout, like=runs.get("1 core"), repeated=False)
            if runs.setdefault(name, solved) is not solved:
                runs[name].records += solved.records

    times = {"whole process": {name: solved.seconds() for name, solved in runs.items()}}
    for phase in runs["1 core"].phases():
        times[phase] = {name: solved.phase_seconds(phase) for name, solved in runs.items()}
    for phase, seconds in times.items():
        row: Row = {"job": kind, "phase": phase, "1 core": seconds["1 core"]}
        for name in TWO_CORES:
            median = seconds[name].median()
            row |= {name: seconds[name], f"gain, {name}":
                    Quantity(seconds["1 core"].median() / median) if median else ""}
        section.add_row("Two cores against one", row)
    section.runs[f"{kind}, 1 core"] = runs["1 core"].records
    return runs


def run(bench: Bench) -> Section:
    edges, queries = bench.options.edges, bench.options.queries
    with_weights = generate(bench, edges, queries, weights=True)
    section = Section()
    counts = compare_cores(bench, section, "counts", replace(with_weights, weights=None))
    rivals = estimate_rivals(bench, counts["1 core"], BASELINE_SAMPLE, GRAPHBLAS_SAMPLE)
    scores = compare_cores(bench, section, "weights", with_weights)
    verify(bench, scores["1 core"])

    jobs = {f"generated, {kind}, {name}": runs[name]
            for kind, runs in (("counts", counts), ("weights", scores)) for name in TWO_CORES}
    add_comparison(section, jobs, dict.fromkeys(jobs, rivals))
    add_samples(section, f"{edges:,} generated edges, as text", rivals)
    return section
