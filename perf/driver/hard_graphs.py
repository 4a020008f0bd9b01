"""Graphs that are easy to answer, but on which a careless method takes quadratic time or memory.

Each function makes about `edges` edges, and knows how many vertices its queries reach in all.
"""
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

CALLEE_VERTICES = 21
FUNCTIONS_PER_GLOBAL = 10
VERTICES_PER_DOOR = 10
MIXER_SITES = 100


@dataclass
class HardGraph:
    lines: Iterable[str]
    reached: int
    seed: str | None = None  # of the only query; by default, each vertex has a query
    sinks: Iterable[int] | None = None  # with these, the hits and the whole sets are listed


def flow(tail: str | int, head: str | int) -> str:
    return f"{tail}\t{head}\ta\n"


def call(tail: str, head: str, site: int) -> str:
    return f"{tail}\t{head}\tcall_i\t{site}\n"


def back(tail: str, head: str, site: int) -> str:
    return f"{tail}\t{head}\tret_i\t{site}\n"


def body(vertices: int) -> Iterator[str]:
    return (flow(f"body{place - 1}", f"body{place}") for place in range(1, vertices))


def triangle(count: int) -> int:
    return count * (count + 1) // 2


def chain(edges: int) -> HardGraph:
    """One path, of which each query reaches the rest."""
    return HardGraph(map(flow, range(edges), range(1, edges + 1)), triangle(edges + 1))


def pairs(edges: int) -> HardGraph:
    """Edges that share no vertex, with as many sinks as vertices."""
    return HardGraph((flow(tail, tail + 1) for tail in range(0, 2 * edges, 2)), 3 * edges,
                     sinks=range(2 * edges))


def deep(edges: int) -> HardGraph:
    """A stack of calls, so that each summary waits for the one below it."""
    depth = edges // 2

    def lines() -> Iterator[str]:
        for level in range(depth):
            yield call(f"entry{level}", f"entry{level + 1}", level)
            yield back(f"exit{level + 1}", f"exit{level}", level)
        yield flow(f"entry{depth}", f"exit{depth}")

    return HardGraph(lines(), 2 * triangle(depth + 1) + (depth + 1) ** 2)


def callers(edges: int) -> HardGraph:
    """One small function that very many others call, each of which has a caller of its own."""
    count = edges // 4

    def lines() -> Iterator[str]:
        yield from body(CALLEE_VERTICES)
        for caller in range(count):
            yield call(f"argument{caller}", f"entry{caller}", 2 * caller)
            yield call(f"entry{caller}", "body0", 2 * caller + 1)
            yield back(f"body{CALLEE_VERTICES - 1}", f"exit{caller}", 2 * caller + 1)
            yield back(f"exit{caller}", f"result{caller}", 2 * caller)

    from_callee = triangle(CALLEE_VERTICES) + CALLEE_VERTICES * 2 * count
    return HardGraph(lines(), from_callee + count * (2 * CALLEE_VERTICES + triangle(4)))


def shared_globals(edges: int) -> HardGraph:
    """Functions that flow edges join through globals, so that each entry reaches all of them."""
    count = max(1, edges // 6)
    variables = max(1, count // FUNCTIONS_PER_GLOBAL)

    def lines() -> Iterator[str]:
        draw = random.Random(1).randrange
        for function in range(count):
            # The first functions tie the globals into a ring, which makes the answer known.
            read, written = ((function, (function + 1) % variables) if function < variables
                             else (draw(variables), draw(variables)))
            yield call(f"argument{function}", f"entry{function}", function)
            for tail in f"entry{function}", f"global{read}":
                yield flow(tail, f"local{function}")
            for head in f"exit{function}", f"global{written}":
                yield flow(f"local{function}", head)
            yield back(f"exit{function}", f"result{function}", function)

    return HardGraph(lines(), 2 * count + variables + 3, seed="argument0")


def entries(edges: int) -> HardGraph:
    """Many entries along one long body, which has one exit."""
    doors = max(1, edges // (VERTICES_PER_DOOR + 2))
    vertices = doors * VERTICES_PER_DOOR

    def lines() -> Iterator[str]:
        yield from body(vertices)
        for door in range(doors):
            yield call(f"argument{door}", f"entry{door}", 0)
            yield flow(f"entry{door}", f"body{door * VERTICES_PER_DOOR}")
        yield back(f"body{vertices - 1}", "result", 0)

    return HardGraph(lines(), vertices + 3, seed="argument0")


def exits(edges: int) -> HardGraph:
    """Many exits along one long body, which has one entry."""
    doors = max(1, edges // (VERTICES_PER_DOOR + 2))
    vertices = doors * VERTICES_PER_DOOR

    def lines() -> Iterator[str]:
        yield call("argument", "body0", 0)
        yield from body(vertices)
        for door in range(doors):
            yield flow(f"body{(door + 1) * VERTICES_PER_DOOR - 1}", f"exit{door}")
            yield back(f"exit{door}", f"result{door}", 0)

    return HardGraph(lines(), 1 + vertices + 2 * doors, seed="argument")


def mixer(edges: int) -> HardGraph:
    """A function with many sites, each of whose many parameters reaches every result."""
    width = max(1, edges // (2 * MIXER_SITES + 2))

    def lines() -> Iterator[str]:
        for place in range(width):
            yield flow(f"entry{place}", "mix")
            yield flow("mix", f"exit{place}")
        for site in range(MIXER_SITES):
            for place in range(width):
                yield call(f"argument{site}.{place}", f"entry{place}", site)
                yield back(f"exit{place}", f"result{site}.{place}", site)

    return HardGraph(lines(), 2 * width + 3, seed="argument0.0")


HARD_GRAPHS: dict[str, Callable[[int], HardGraph]] = {
    "chain": chain, "pairs": pairs, "deep": deep, "callers": callers, "globals": shared_globals,
    "entries": entries, "exits": exits, "mixer": mixer}
