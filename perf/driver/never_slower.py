"""The jobs where Sluice's preparation might not pay: small graphs, short paths, a single query."""
from dataclasses import replace

from .bench import Bench
from .inputs import Problem
from .report import Quantity, Row, Section
from .rivals import estimate, spread_sample
from .solves import Solved, solve

MODES = "partially-balanced", "realizable", "same-level", "any"
SAMPLED_PAIRS = 10_000_000  # (query, reached vertex) pairs: under a second of the baseline's time


def one_query(bench: Bench, everything: Solved) -> Problem:
    """The query of median reach."""
    path = bench.work / "one-query.tsv"
    path.write_text(everything.problem.seed_lines(spread_sample(everything, 1)))
    return replace(everything.problem, queries=path)


def run(bench: Bench) -> Section:
    section = Section()
    differences = {}
    for graph in sorted(bench.options.graphs.glob("*.vfg")):
        for mode in MODES:
            everything = solve(bench, Problem(graph, matching=mode))
            alone = solve(bench, one_query(bench, everything))
            row: Row = {"graph": graph.stem, "matching": mode}
            for queries, solved in ("all", everything), ("one", alone):
                share = SAMPLED_PAIRS / sum(solved.reached.values())
                sample = max(1, round(min(1, share) * len(solved.reached)))
                baseline = estimate(bench, bench.baseline, solved, sample)
                row |= {f"{queries}: Sluice": solved.seconds(),
                        f"{queries}: baseline": Quantity(baseline.seconds(), "s")}
                job = f"{graph.stem}, {mode}, {queries}"
                differences[job] = solved.seconds().median() - baseline.seconds()
                section.runs[job] = {"sluice": solved.records, "baseline": baseline}
            section.add_row("A query on all vertices, and one query alone, with no launcher", row)
    worst = max(differences, key=differences.__getitem__)
    section.add_row("The worst case",
                    {"job": worst, "Sluice minus baseline": Quantity(differences[worst], "s")})
    return section
