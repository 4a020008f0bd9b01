"""Random IFDS tables, and an interpreter of them that builds no graph.

The interpreter walks (call stack, procedure, block, fact) states. With recursion there are
infinitely many, so the stack is cut at a depth; too small a one can only make a test fail.
"""
import random
from pathlib import Path

from program import write

TABLES = "entry exit cfg call gen kill assign bind_in bind_out fact".split()


def vertex(*parts):
    return ":".join(part.replace("\\", "\\\\").replace(":", "\\:") for part in parts)


def save(folder, tables):
    Path(folder).mkdir(exist_ok=True)
    for name, rows in tables.items():
        write(f"{folder}/{name}.facts", rows)
    return folder


def random_tables(seed, programs, recursive=False):
    """Several unrelated programs in one set of tables, so that one run checks them all."""
    rng = random.Random(seed)
    tables = {name: [] for name in TABLES}
    for program in range(programs):
        names = ["main", "ns::f", "g\\", "h(int, é)"][:rng.randint(2, 3 if recursive else 4)]
        procs = [f"{program}{name}" for name in names]
        for index, proc in enumerate(procs):
            add_procedure(rng, tables, proc, procs if recursive else procs[index + 1:], recursive)
    for rows in tables.values():
        rows += rng.sample(rows, len(rows) // 10)
        rng.shuffle(rows)
    return tables


def add_procedure(rng, tables, proc, callees, few_calls):
    def add(table, most, *columns):
        for _ in range(rng.randint(0, most)):
            tables[table].append((proc, *(rng.choice(column) for column in columns)))

    blocks = ["1", "b:2", "#3", "4\\", "x"][:rng.randint(1, 5)]
    facts = ["0", "x", "a:b", "y z"]
    tables["entry"].append((proc, blocks[0]))
    add("exit", 3, blocks)
    add("cfg", 6, blocks, blocks)
    add("gen", 2, blocks, facts)
    add("kill", 5, blocks, facts)
    add("assign", 4, blocks, facts, facts)
    add("fact", 1, ["spare"])
    for _ in range(rng.randint(0, 1 if few_calls else 3)):
        block, back = rng.choice(blocks), rng.choice(blocks)
        add("call", 1, [block], [back], ["printf"])
        for callee in rng.sample(callees, min(len(callees), rng.randint(1, 2))):
            tables["call"].append((proc, block, back, callee))
            add("bind_in", 3, [block], [callee], facts + ["argument"], facts + ["parameter"])
            add("bind_out", 3, [block], [callee], facts + ["result"], facts + ["receiver"])


class Interpreter:
    def __init__(self, tables):
        self.tables = tables
        self.entry = dict(tables["entry"])
        self.rows = {}
        for name in TABLES[1:-1]:
            for proc, block, *rest in set(tables[name]):
                self.rows.setdefault((name, proc, block), []).append(tuple(rest))

    def points(self):
        blocks, facts = {}, {}
        for name, rows in self.tables.items():
            for proc, *rest in rows:
                count = {"fact": 0, "cfg": 2, "call": 2}.get(name, 1)
                blocks.setdefault(proc, set()).update(rest[:count])
                if name.startswith("bind"):
                    own, other = rest[2:] if name == "bind_in" else rest[:1:-1]
                    facts.setdefault(proc, set()).add(own)
                    facts.setdefault(rest[1], set()).add(other)
                elif name != "call":
                    facts.setdefault(proc, set()).update(rest[count:])
        return [(proc, block, fact) for proc in blocks for block in blocks[proc]
                for fact in facts.get(proc, set()) | {"0"}]

    def at(self, table, proc, block):
        return self.rows.get((table, proc, block), [])

    def after(self, proc, block, fact):
        out = {to for source, to in self.at("assign", proc, block) if source == fact}
        if fact == "0":
            return out | {"0"} | {made for made, in self.at("gen", proc, block)}
        return out if (fact,) in self.at("kill", proc, block) else out | {fact}

    def bound(self, table, proc, block, callee, facts):
        rows = self.at(table, proc, block) + [(callee, "0", "0")]
        return {to for target, source, to in rows if target == callee and source in facts}

    def steps(self, state, matching):
        stack, proc, block, fact = state
        out = self.after(proc, block, fact)
        for following, *_ in self.at("cfg", proc, block) + self.at("call", proc, block):
            yield from ((stack, proc, following, held) for held in out)
        for back, callee in self.at("call", proc, block):
            if callee in self.entry:
                deeper = () if matching == "any" else (*stack, (proc, block, back, callee))
                for held in self.bound("bind_in", proc, block, callee, {fact}):
                    yield deeper, callee, self.entry[callee], held
        if self.at("exit", proc, block):
            frames = stack[-1:]
            if not stack and matching in ("partially-balanced", "any"):
                frames = [call for call in self.tables["call"] if call[3] == proc]
            for caller, site, back, _ in frames:
                for held in self.bound("bind_out", caller, site, proc, out):
                    yield stack[:-1], caller, back, held

    def reached(self, seed, matching, depth):
        seen = {((), *seed)}
        work = list(seen)
        while work:
            for state in self.steps(work.pop(), matching):
                if state not in seen and len(state[0]) <= depth:
                    seen.add(state)
                    work.append(state)
        return {vertex(*point) for stack, *point in seen if matching != "same-level" or not stack}
