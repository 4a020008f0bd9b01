"""Many queries on a graph far larger than the cache: speed, use of two cores, and of the memory."""
import json
from dataclasses import replace

from .bench import Bench
from .comparison import add_comparison, add_samples
from .inputs import Problem, generate
from .report import Quantity, Row, Samples, Section
from .rivals import estimate_rivals, verify
from .solves import Layout, Solved, solve

BASELINE_SAMPLE = 48
GRAPHBLAS_SAMPLE = 32
KERNEL_PHASES = "sweep", "count", "score"
BYTES_PER_WORK = 128  # a row of 64 bytes is written, and read again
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

    alone = runs["1 core"].phase_seconds(*KERNEL_PHASES)
    row: Row = {"job": kind, "1 core": alone}
    for name in TWO_CORES:
        seconds = runs[name].phase_seconds(*KERNEL_PHASES)
        row |= {name: seconds, f"gain, {name}": Quantity(alone.median() / seconds.median())}
    section.add_row("Sweeping, counting and scoring, on two cores against one", row)
    section.runs[f"{kind}, 1 core"] = runs["1 core"].records
    return runs


def compare_bandwidth(bench: Bench, section: Section, solved: Solved) -> None:
    """Both on two threads."""
    if not bench.program("bandwidth").exists():
        bench.note("left out the memory bandwidth, which this build cannot measure")
        return
    machine = json.loads(bench.run(["env", "OMP_NUM_THREADS=2", bench.program("bandwidth"),
                                    bench.options.bandwidth_mib]).output)
    moved = BYTES_PER_WORK * solved.over_ranks(sum, "work")
    sweep = Samples([moved / seconds / 1e9 for seconds in solved.phase_seconds("sweep").values],
                    "GB/s")
    for access in "streaming", "random":
        rate = Samples([value / 1e9 for value in machine[access]], "GB/s")
        section.add_row(f"The sweep, at {BYTES_PER_WORK} bytes for each row that it reaches, "
                        "against an OR of 64-byte rows, on 2 threads",
                        {"order of rows": access, "machine": rate, "sweep, at least": sweep,
                         "share": Quantity(100 * sweep.median() / rate.median(), "%")})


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
    compare_bandwidth(bench, section, jobs["generated, counts, 2 threads"])
    return section
