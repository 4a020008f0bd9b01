"""What graph shards save and cost, and how time and memory grow with the graph."""
import json
from dataclasses import replace

from .bench import Bench, Failure
from .inputs import Problem, generate, imported, weighted, zigzag
from .report import Quantity, Row, Section, megabytes
from .rivals import verify
from .solves import Layout, Solved, solve

QUERIES = 4096
SHARDS = 4


def on_grid(query_shards: int, graph_shards: int) -> Layout:
    """The ranks share no memory, as if each had a machine of its own."""
    return Layout(query_shards * graph_shards, threads=1, graph_shards=graph_shards, crew=1)


def traffic(solved: Solved) -> Row:
    return {"rounds": solved.over_ranks(max, "rounds"),
            "sent by all ranks": megabytes(solved.over_ranks(sum, "bytes_sent"))}


def measure_import(bench: Bench, section: Section, problem: Problem) -> dict[int, Problem]:
    """The problem as each number of ranks imported it."""
    problems, peaks = {}, {}
    for ranks in 1, SHARDS:
        bench.note(f"import of {problem.text.name} on {ranks}")
        native, log = bench.work / f"imported-on-{ranks}.h5", bench.work / "peaks.txt"
        log.write_text("")
        done = bench.run(["time", "--append", "--output", log, "--format", "%M",
                          bench.sluice, "import", problem.text, "-o", native], ranks)
        peaks[ranks] = 1024 * max(map(int, log.read_text().split()))
        problems[ranks] = replace(problem, native=native)
        section.add_row(f"Import of {bench.options.edges:,} edges, one run each", {
            "ranks": ranks, "time": Quantity(done.seconds, "s"),
            "peak of the largest rank": megabytes(peaks[ranks]),
            "against 1": Quantity(peaks[ranks] / peaks[1])})
    return problems


def measure_memory(bench: Bench, section: Section) -> None:
    problems = measure_import(bench, section, generate(bench, bench.options.edges, QUERIES))
    whole = solve(bench, problems[1], on_grid(1, 1), repeated=False)
    verify(bench, whole)
    for grid in sorted({(1, 1), (1, SHARDS), *bench.options.grids}):
        layout = on_grid(*grid)
        solved = whole if layout.ranks == 1 else solve(bench, problems[SHARDS], layout, like=whole,
                                                       repeated=False)
        plan = json.loads(bench.run([bench.sluice, "plan", *solved.problem.arguments(),
                                     *layout.arguments(), "--ranks", layout.ranks,
                                     "--format", "json"]).output)
        peak, planned = solved.peak_bytes(), plan["layout"]["planned_memory_bytes"]
        section.add_row(f"{QUERIES:,} queries on the imported graph, one thread a rank", {
            "query × graph shards": layout.grid(), "peak of the largest rank": megabytes(peak),
            "against 1×1": Quantity(peak / whole.peak_bytes()), "planned": megabytes(planned),
            "planned / peak": Quantity(planned / peak), "cut edges": plan["cut_edges"],
            **traffic(solved)})
        section.runs[f"memory, {layout.grid()}"] = {"plan": plan, "sluice": solved.records}


def measure_sharding(bench: Bench, section: Section) -> None:
    name = bench.options.programs[0]
    problem = weighted(bench, Problem(bench.graph(name)))
    by_queries = solve(bench, problem, on_grid(2, 1))
    verify(bench, by_queries)
    by_graph = solve(bench, problem, on_grid(1, 2), like=by_queries)
    for shards, solved in ("2 query shards", by_queries), ("2 graph shards", by_graph):
        section.add_row(f"{name}, all vertices, with weights, on 2 ranks", {
            "layout": shards, "time": solved.seconds(),
            "against query shards":
                Quantity(solved.seconds().median() / by_queries.seconds().median()),
            **traffic(solved)})
        section.runs[f"{name}, {shards}"] = solved.records


def measure_crossings(bench: Bench, section: Section) -> None:
    crossings = bench.options.crossings
    problem = zigzag(bench, crossings)
    uncut = solve(bench, problem, on_grid(2, 1))
    verify(bench, uncut)
    cut = solve(bench, problem, on_grid(1, 2), like=uncut)
    # A round takes the query over the cut once, so the rounds show what the partition left of it.
    rounds = cut.over_ranks(max, "rounds") - uncut.over_ranks(max, "rounds")
    if rounds < 1:
        raise Failure(f"the path of {problem.text} took no more rounds on two shards than on one")
    before, after = (solved.phase_seconds("sweep") for solved in (uncut, cut))
    section.add_row("One query on a path that changes sides at every step, on 2 ranks", {
        "steps": crossings, "sweep, uncut": before, "sweep, 2 graph shards": after, **traffic(cut),
        "each added round": Quantity(1e6 * (after.median() - before.median()) / rounds, "µs")})
    section.runs["crossings"] = {"uncut": uncut.records, "cut": cut.records}


def measure_growth(bench: Bench, section: Section) -> None:
    least = bench.options.growth_edges
    runs = {}
    for edges in least, 10 * least:
        runs[edges] = solved = solve(bench, imported(bench, generate(bench, edges, QUERIES)))
        verify(bench, solved)
        section.add_row(f"{QUERIES:,} queries on imported graphs, with no launcher", {
            "edges": edges, "time": solved.seconds(),
            "times the time": Quantity(solved.seconds().median() / runs[least].seconds().median()),
            "peak": megabytes(solved.peak_bytes()),
            "times the memory": Quantity(solved.peak_bytes() / runs[least].peak_bytes())})
        section.runs[f"growth, {edges}"] = solved.records


def run(bench: Bench) -> Section:
    section = Section()
    for measure in measure_sharding, measure_crossings, measure_memory, measure_growth:
        measure(bench, section)
    return section
