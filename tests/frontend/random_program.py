"""Writes random C programs whose behaviour is defined, whatever `choice()` returns.

They call the functions of random_runtime.c. Every buffer has SIZE bytes and holds a string, and no
pointer is null. None dangles either: only the address of *lasting* memory is ever stored or
returned, and that is all memory but the locals of helpers.
"""
import random
from dataclasses import dataclass, field

PRELUDE = """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { SIZE = 16 };
struct node;
typedef char* helper(char*, char**, struct node*);
struct pair { char* first; char* second; };
union cell { long number; char* text; };
struct label { char tag[SIZE]; char* text; };
struct node {
  char name[SIZE]; char* text; struct node* next; struct label label; struct pair pair;
  char* list[2]; helper* call; union cell cell;
};
char* source(void); void fill(char*); void sink(int, const char*); int choice(void); int fuel(void);
"""
TYPES = {"text": "char*", "slot": "char**", "node": "struct node*"}


@dataclass
class Scope:
    """Expressions for pointers of each kind in TYPES."""
    variables: dict = field(default_factory=lambda: {kind: [] for kind in TYPES})
    lasting: dict = field(default_factory=lambda: {kind: [] for kind in TYPES})
    passing: dict = field(default_factory=lambda: {kind: [] for kind in TYPES})

    def inner(self):
        return Scope(*({kind: list(names) for kind, names in table.items()}
                       for table in (self.variables, self.lasting, self.passing)))


class Program:
    """`lines` define the function `entry`; programs of different seeds can share a file."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.scope, self.count = [], Scope(), 0
        self.prefix, self.entry = f"s{seed}_", f"s{seed}_entry"
        self.helpers = [self.name("helper") for _ in range(self.random.randint(1, 4))]
        self.keeps_arguments = {name: self.chance(0.5) for name in self.helpers}
        self.lines += [f"static helper {name};" for name in self.helpers]
        self.add_globals()
        for number, name in enumerate(self.helpers):
            self.add_helper(name, earlier=self.helpers[:number])
        self.earlier, self.locals_last = self.helpers, True
        self.lines.append(f"void {self.entry}(void) {{")
        self.add_body(declarations=8, statements=self.random.randint(8, 30))
        self.lines.append("}")

    def name(self, word):
        self.count += 1
        return f"{self.prefix}{word}{self.count}"

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options):
        return self.random.choice(options)

    def pointer(self, kind, lasting=False):
        """An expression of this kind, most often made from the latest declarations."""
        known = self.scope.lasting[kind] + ([] if lasting else self.scope.passing[kind])
        if known and self.chance(0.65):
            return self.pick(known[-3:] if self.chance(0.7) else known)
        if self.chance(0.1):
            return f"(choice() ? {self.pointer(kind, lasting)} : {self.pointer(kind, lasting)})"
        if kind == "node":
            return f"{self.pointer('node')}->next"
        if kind == "slot":
            member = self.pick(["text", "label.text", "pair.first", "pair.second", "list[0]",
                                "list[choice()]", "cell.text"])
            return f"(&{self.pointer('node', lasting)}->{member})"
        if self.chance(0.5):
            return f"(*{self.pointer('slot')})"
        return f"{self.pointer('node', lasting)}->{self.pick(['name', 'label.tag'])}"

    def node_value(self, text, next_node):
        return (f'{{"a", {text()}, {next_node}, {{"b", {text()}}}, {{{text()}, {text()}}}, '
                f"{{{text()}, {text()}}}, {self.pick(self.helpers)}, "
                f"{{.text = {text()}}}}}")

    def add_globals(self):
        buffers = [self.name("buffer") for _ in range(4)]
        node, holder = self.name("node"), self.name("holder")
        self.lines += [f'static char {name}[SIZE] = "g";' for name in buffers]
        self.lines.append(f"static char* {holder} = {buffers[0]};")
        value = self.node_value(lambda: self.pick(buffers), f"&{node}")
        self.lines.append(f"static struct node {node} = {value};")
        self.scope.lasting = {"text": buffers, "slot": [f"(&{holder})"], "node": [f"(&{node})"]}

    def add_helper(self, name, earlier):
        outer, self.scope = self.scope, self.scope.inner()
        self.earlier, self.locals_last = earlier, False
        for kind in TYPES:
            table = self.scope.lasting if self.keeps_arguments[name] else self.scope.passing
            table[kind].append(kind)
        self.lines.append(f"static char* {name}(char* text, char** slot, struct node* node) {{")
        self.add_body(declarations=2, statements=self.random.randint(1, 6))
        self.lines += [f"return {self.pointer('text', lasting=True)};", "}"]
        self.scope = outer

    def add_body(self, declarations, statements):
        for _ in range(declarations):
            self.declare()
        self.add_statements(statements, depth=0)
        self.lines += [self.sink() for _ in range(declarations)]

    def declare(self):
        name, scope = self.name("local"), self.scope
        stack = scope.lasting if self.locals_last else scope.passing

        def text():
            return self.pointer("text", lasting=True)

        form = self.pick(["buffer", "buffer", "heap text", "node", "heap node", "heap slots",
                          "holder", "variable", "variable"])
        if form == "buffer":
            line = f'char {name}[SIZE] = "s";'
            stack["text"].append(name)
        elif form == "heap text":
            line = f"char* {name} = calloc(SIZE, 1);"
            scope.lasting["text"].append(name)
        elif form == "node":
            line = f"struct node {name} = {self.node_value(text, self.pointer('node', True))};"
            stack["node"].append(f"(&{name})")
        elif form == "heap node":
            nodes = self.pick([[name], [name, f"({name} + 1)"]])
            line = f"struct node* {name} = malloc({len(nodes)} * sizeof *{name});" + "".join(
                f" *{node} = (struct node){self.node_value(text, name)};" for node in nodes)
            scope.lasting["node"] += nodes
        elif form == "heap slots":
            line = (f"char** {name} = malloc(2 * sizeof *{name}); "
                    f"{name}[0] = {text()}; {name}[1] = {text()};")
            scope.lasting["slot"] += [name, f"({name} + 1)"]
        elif form == "holder":
            line = f"char* {name} = {text()};"
            stack["slot"].append(f"(&{name})")
        else:
            kind = self.pick(list(TYPES))
            line = f"{TYPES[kind]} {name} = {self.pointer(kind, lasting=True)};"
            scope.variables[kind].append(name)
            scope.lasting[kind].append(name)
        self.lines.append(line)

    def add_statements(self, count, depth):
        for _ in range(count):
            if depth < 2 and self.chance(0.15):
                self.add_block(depth + 1)
            else:
                self.lines.append(self.pick([self.taint, self.sink, self.sink, self.write_text,
                                             self.write_text, self.assign, self.call])())

    def add_block(self, depth):
        for opening in self.pick([["if (choice()) {"], ["if (choice()) {", "else {"],
                                  ["while (choice() && fuel()) {"]]):
            outer, self.scope = self.scope, self.scope.inner()
            outer_locals_last, self.locals_last = self.locals_last, False
            self.lines.append(opening)
            if self.chance(0.4):
                self.declare()
            self.add_statements(self.random.randint(1, 4), depth)
            self.lines.append("}")
            self.scope, self.locals_last = outer, outer_locals_last

    def taint(self):
        if self.chance(0.7):
            return f"fill({self.pointer('text')});"
        return f"{{ char* marked = source(); *{self.pointer('slot')} = marked; }}"

    def sink(self):
        return f"sink(__LINE__, {self.pointer('text')});"

    def write_text(self):
        action = self.pick([
            'strcpy(to, "c");', 'strcpy(to, "c");', "to[0] = 0;", "memset(to, 0, SIZE);",
            "memmove(to, from, SIZE);", "if (to != from) memcpy(to, from, SIZE);",
            "if (to != from) strcpy(to, from);",
            "if (to != from && strlen(to) + strlen(from) < SIZE) strcat(to, from);",
            'char copy[SIZE]; snprintf(copy, SIZE, "%s", from); strcpy(to, copy);',
            "while ((*to++ = *from++)) {}", "if (to[0] && from[0]) to[0] = from[0];",
            "if (to[0]) to[0] = 'c';"])
        return f"{{ char *to = {self.pointer('text')}, *from = {self.pointer('text')}; {action} }}"

    def assign(self):
        kind = self.pick(list(TYPES))
        if self.scope.variables[kind] and self.chance(0.5):
            return f"{self.pick(self.scope.variables[kind])} = {self.pointer(kind, lasting=True)};"
        if self.chance(0.4):
            return f"*{self.pointer('slot')} = {self.pointer('text', lasting=True)};"
        to, other = self.pointer("node"), self.pointer("node")
        return self.pick([
            f"{to}->next = {self.pointer('node', lasting=True)};",
            f"{to}->call = {self.pick(self.helpers)};", f"*{to} = *{other};",
            f"{to}->label = {other}->label;", f"{to}->pair = {other}->pair;",
            f"{to}->cell = {other}->cell;",
            f"{{ void *to = {to}, *from = {other}; memmove(to, from, sizeof(struct node)); }}"])

    def call(self):
        """A call that may recurse needs fuel."""
        if self.earlier and self.chance(0.7):
            guard, callee = "", self.pick(self.earlier)
        else:
            guard, callee = "if (fuel()) ", f"{self.pointer('node')}->call"
        lasting = self.keeps_arguments.get(callee, True)
        call = f"{callee}({', '.join(self.pointer(kind, lasting) for kind in TYPES)})"
        use = self.pick(["", "sink(__LINE__, result);", f"*{self.pointer('slot')} = result;"])
        return f"{guard}{{ char* result = {call}; {use} }}"


def write_programs(seeds, path):
    """One file, whose `main` calls the program of each seed."""
    programs = [Program(seed) for seed in seeds]
    calls = " ".join(f"refuel(); {program.entry}();" for program in programs)
    lines = [line for program in programs for line in program.lines]
    lines.append(f"void refuel(void); int main(void) {{ {calls} }}")
    path.write_text(PRELUDE + "\n".join(lines) + "\n")
