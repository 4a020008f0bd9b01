"""Seeded inputs."""
import random

from program import write


def vertex_order(name):
    return len(name.encode()), name.encode()


def cancelling_weights(count, seed):
    """Mixed signs over 30 decades. Each has its negative somewhere, but for a last odd one."""
    draw = random.Random(seed)
    half = [draw.uniform(1, 10) * 10.0 ** draw.randint(-15, 15) for _ in range((count + 1) // 2)]
    weights = (half + [-weight for weight in half])[:count]
    draw.shuffle(weights)
    return weights


class Problem:
    """A graph with every kind of edge, and every other input."""

    def __init__(self, size, seed=1):
        draw = random.Random(seed)
        self.edges = []
        for start in range(size):
            for label in draw.choices(["flow", "call", "return", "jump"], [30, 8, 8, 1], k=2):
                end = (start + draw.randint(-5, 25)) % size
                site = [f"s{draw.randrange(12)}"] if label in ("call", "return") else []
                self.edges.append((f"v{start}", f"v{end}", label, *site))
        self.vertices = [f"v{number}" for number in range(size)]
        self.sources = draw.sample(self.vertices, 5)
        self.sinks = draw.sample(self.vertices, size // 10)
        self.barriers = draw.sample(self.vertices, 3)
        weighted = draw.sample(self.vertices, size * 9 // 10)
        self.weights = dict(zip(weighted, zip(cancelling_weights(len(weighted), seed),
                                              cancelling_weights(len(weighted), seed + 1))))

    def write(self, prefix="", shuffle_seed=None):
        """Returns the arguments of `solve` that name the files."""
        tables = {
            "graph": self.edges + [(source, source, "src") for source in self.sources],
            "sinks": [(sink,) for sink in self.sinks],
            "barriers": [(barrier,) for barrier in self.barriers],
            "weights": [(vertex, *values) for vertex, values in self.weights.items()],
        }
        if shuffle_seed is not None:
            tables["graph"] += self.edges[:20]
            for rows in tables.values():
                random.Random(shuffle_seed).shuffle(rows)
        arguments = []
        for role, rows in tables.items():
            arguments += [f"--{role}", write(f"{prefix}{role}.tsv", rows)]
        return arguments[1:]
