"""Real programs with a query on every vertex, against the baseline and GraphBLAS."""
from .bench import Bench
from .comparison import add_comparison, add_samples
from .inputs import Problem, weighted
from .report import Section
from .rivals import Estimate, estimate_rivals, verify
from .solves import Layout, Solved, solve

BASELINE_SAMPLE = "every:64"
GRAPHBLAS_SAMPLE = 1024


def run(bench: Bench) -> Section:
    jobs: dict[str, Solved] = {}
    rivals_of_job: dict[str, dict[str, Estimate]] = {}
    rivals_of_graph = {}
    for name in bench.options.programs:
        problem = Problem(bench.graph(name))
        alone = {"counts": solve(bench, problem)}
        rivals = estimate_rivals(bench, alone["counts"], BASELINE_SAMPLE, GRAPHBLAS_SAMPLE)
        rivals_of_graph[name] = rivals
        if name == bench.options.programs[0]:
            alone["weights"] = solve(bench, weighted(bench, problem))
            verify(bench, alone["weights"])
        for kind, solved in alone.items():
            ranks = solve(bench, solved.problem, Layout(ranks=2), like=solved)
            for job, runs in (f"{name}, {kind}", solved), (f"{name}, {kind}, 2 ranks", ranks):
                jobs[job], rivals_of_job[job] = runs, rivals

    section = Section()
    add_comparison(section, jobs, rivals_of_job)
    for name, rivals in rivals_of_graph.items():
        add_samples(section, name, rivals)
    return section
