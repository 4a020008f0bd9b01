"""How time and memory grow on hard graphs, from one size to ten times that."""
import h5py

from .bench import Bench, Unfinished, WrongAnswer
from .hard_graphs import HARD_GRAPHS
from .inputs import Problem, cached_lines
from .measured import Measured, measure, peak_of, seconds_of
from .report import Quantity, Row, Section


def solve_once(bench: Bench, shape: str, edges: int) -> Measured:
    graph, stem = HARD_GRAPHS[shape](edges), f"{shape}-{edges}"
    problem = Problem(
        cached_lines(bench, f"{stem}.tsv", graph.lines),
        queries=cached_lines(bench, f"{stem}.queries.tsv", [f"only\t{graph.seed}\n"])
        if graph.seed else None,
        sinks=cached_lines(bench, f"{stem}.sinks.tsv", (f"{sink}\n" for sink in graph.sinks))
        if graph.sinks else None)
    bench.warm(problem.files())
    bench.note(f"sluice on {stem}")
    result = bench.work / "result.h5"
    measured = measure(bench, bench.sluice, problem, result, wrapper=bench.time_limit())
    with h5py.File(result) as file:
        totals = [int(file["queries/reached"][:].sum())]
        totals += [len(file[name]) for name in ("hits/sink", "sets/vertex") if problem.sinks]
    if any(total != graph.reached for total in totals):
        raise WrongAnswer(f"on {problem.text}, Sluice's totals are {totals}, not {graph.reached}")
    return measured


def run(bench: Bench) -> Section:
    section = Section()
    least = bench.options.shape_edges
    for shape in bench.options.shapes:
        small: list[Measured] = []
        large: list[Measured] = []
        row: Row = {"shape": shape}
        try:
            for _ in range(bench.options.turns):
                small.append(solve_once(bench, shape, least))
                large.append(solve_once(bench, shape, 10 * least))
        except Unfinished as error:
            row["did not finish"] = error.reason
        for size, runs in ("small", small), ("large", large):
            row |= {f"time, {size}": seconds_of(runs) if runs else "",
                    f"peak, {size}": peak_of(runs) if runs else ""}
        if large:
            row |= {"times the time":
                    Quantity(seconds_of(large).median() / seconds_of(small).median()),
                    "times the memory": Quantity(peak_of(large).value / peak_of(small).value)}
        section.add_row(f"About {least:,} and {10 * least:,} edges: whole process, from text, "
                        "on two cores", row)
        section.runs[shape] = {"small": small, "large": large}
    return section
