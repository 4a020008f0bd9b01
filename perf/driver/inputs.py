"""The problems to solve, and the seeded files that they need."""
import random
from dataclasses import dataclass, replace
from pathlib import Path

from .bench import Bench, Command


@dataclass(frozen=True)
class Problem:
    text: Path
    native: Path | None = None  # the same graph, which Sluice then reads instead
    queries: Path | None = None  # of one seed each; by default, one for each vertex
    weights: Path | None = None
    matching: str = "partially-balanced"

    def arguments(self) -> list[str | Path]:
        words: list[str | Path] = [self.native or self.text, "--matching", self.matching]
        words += ["--queries", self.queries] if self.queries else ["--all"]
        return words + (["--weights", self.weights] if self.weights else [])

    def seed_lines(self, names: list[str]) -> str:
        seeds = read_pairs(self.queries) if self.queries else {name: name for name in names}
        return "".join(f"{name}\t{seeds[name]}\n" for name in names)


def read_pairs(path: Path) -> dict[str, str]:
    with path.open() as lines:
        return dict(line.split() for line in lines)


def weighted(bench: Bench, problem: Problem) -> Problem:
    """With a weight on every vertex, of either sign, spread evenly over 30 decades."""
    with problem.text.open() as lines:
        vertices = sorted({int(name) for line in lines for name in line.split()[:2]})
    draw = random.Random(1).random
    path = bench.work / f"{problem.text.stem}.weights.tsv"
    with path.open("w") as file:
        for vertex in vertices:
            size = 10 ** (30 * draw() - 15)
            file.write(f"{vertex}\t{size if draw() < 0.5 else -size!r}\n")
    return replace(problem, weights=path)


def generate(bench: Bench, edges: int, queries: int, weights: bool = False) -> Problem:
    """A graph from `sluice generate`, which writes it again with each other file."""
    text = bench.work / f"generated-{edges}.tsv"
    command: Command = [bench.sluice, "generate", "--edges", edges, "-o", text]
    seeds = bench.cached(f"{text.stem}.{queries}-queries.tsv", lambda path: bench.run(
        [*command, "--queries", path, "--query-count", queries]))
    risks = bench.cached(f"{text.stem}.weights.tsv", lambda path: bench.run(
        [*command, "--weights", path])) if weights else None
    if not text.exists():
        bench.run(command)
    return Problem(text, queries=seeds, weights=risks)


def imported(bench: Bench, problem: Problem) -> Problem:
    return replace(problem, native=bench.cached(
        f"{problem.text.stem}.h5",
        lambda path: bench.run([bench.sluice, "import", problem.text, "-o", path])))


def zigzag(bench: Bench, crossings: int) -> Problem:
    """One query along a path that changes sides at each step.

    A partitioner would cut a bare path once. So each side also has anchors, which the query never
    reaches, with so many edges to that side's steps that the cheapest cut runs between the sides.
    """
    steps, ties = crossings // 2 + 1, 12
    anchors = max(ties, steps // 8)
    side_size = steps + anchors
    draw = random.Random(1)
    path = [step % 2 * side_size + step // 2 for step in range(crossings + 1)]
    edges = list(zip(path, path[1:]))
    for side in 0, side_size:
        for step in range(steps):
            edges += [(side + steps + anchor, side + step)
                      for anchor in draw.sample(range(anchors), ties)]
    text, queries = bench.work / "zigzag.tsv", bench.work / "zigzag.queries.tsv"
    text.write_text("".join(f"{tail}\t{head}\ta\n" for tail, head in edges))
    queries.write_text("start\t0\n")
    return Problem(text, queries=queries)
