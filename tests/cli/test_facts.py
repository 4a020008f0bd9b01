"""Folders of IFDS tables as the graph, and triples in the other inputs."""
import gzip
import os
from pathlib import Path

import pytest

from facts_programs import Interpreter, random_tables, save, vertex
from program import assert_fault, queries_of, run, solve, succeed, write

# main: 1: x = input(); 2: y = a::id(x); 3: exit.
SMALL = {"entry": [("main", 1), ("a::id", 1)], "exit": [("main", 3), ("a::id", 1)],
         "cfg": [("main", 1, 2)], "call": [("main", 2, 3, "a::id")], "gen": [("main", 1, "x")],
         "assign": [("a::id", 1, "p", "r")], "bind_in": [("main", 2, "a::id", "x", "p")],
         "bind_out": [("main", 2, "a::id", "r", "y")]}


def small(**more):
    return save("tables", {name: SMALL.get(name, []) + more.get(name, [])
                           for name in {*SMALL, *more}})


def result_bytes(*arguments, **options):
    return solve(*arguments, **options).read_bytes()


@pytest.mark.parametrize("matching", ["partially-balanced", "realizable", "same-level", "any"])
@pytest.mark.parametrize("recursive, ranks", [(False, 1), (False, 3), (True, 1), (True, 3)])
def test_answers_are_the_interpreters(matching, recursive, ranks):
    tables = random_tables(f"{matching} {recursive} {ranks}", 15, recursive)
    result = solve(save("tables", tables), "--all", "--sets", "--matching", matching, ranks=ranks)
    interpreter = Interpreter(tables)
    expected = {vertex(*seed): interpreter.reached(seed, matching, depth=6)
                for seed in interpreter.points()}
    assert {query["name"]: set(query["vertices"]) for query in queries_of(result)} == expected


def test_neither_row_order_nor_ranks_change_the_result():
    tables = random_tables(1, 1500)  # several blocks of lines, for more than one rank to read
    save("first", tables)
    save("second", {name: rows[::-1] for name, rows in tables.items()})
    queries = write("queries.tsv", [(*entry, 0) for entry in tables["entry"]])
    assert (result_bytes("first", "--queries", queries, "--sets")
            == result_bytes("second", "--queries", queries, "--sets", ranks=3))


def test_the_imported_graph_gives_the_same_result():
    succeed("import", small(), "-o", "graph.h5")
    assert result_bytes("graph.h5", "--all", "--sets") == result_bytes("tables", "--all", "--sets")
    assert_fault(run("import", "tables", "-o", "tables/cfg.facts"), 2, "would replace")


def test_tables_as_people_save_them():
    clean = result_bytes(small(), "--all", "--sets")
    Path("tables/cfg.facts").write_bytes(b"\xef\xbb\xbf# edges\r\n\r\n main \t\"1\"\t2\t")
    Path("tables/entry.facts").write_text("Entries\nBlock\tProcedure\n1\tmain\n1\ta::id\n")
    Path("tables/call.facts").write_text(
        "\tproc\tblock\treturn_block\tcallee\n0\tmain\t2\t3\ta::id\n")
    Path("tables/gen.facts.gz").write_bytes(gzip.compress(Path("tables/gen.facts").read_bytes()))
    os.remove("tables/gen.facts")
    write("tables/assign.facts", [("to", "from", "block", "proc"), ("r", "p", 1, "a::id")])
    for other in "kill.facts", "._cfg.facts", "main.c":
        Path("tables", other).touch()
    assert result_bytes("tables/", "--all", "--sets", "--separator", "comma") == clean


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("more, words", [
    ({"entry": [("main", 1), ("main", 2), ("a::id", 5)]},
     'entry.facts:4: "main" has two entries: "2" here, and "1" on line 1'),
    ({"bind_in": [("main", 1, "a::id", "x", "p")], "bind_out": [("main", 1, "f", "r", "y")]},
     "bind_in.facts:2: a binding with no call"),
    ({"bind_out": [("main", 2, "other", "r", "y")]}, "bind_out.facts:2: a binding with no call"),
    ({"call": [("main", 2, 3, "puts")], "bind_in": [("main", 2, "puts", "x", "s")]},
     'bind_in.facts:2: a binding to "puts", which has no entry'),
    ({"cfg": [("main 2 3",)]}, "cfg.facts:2: split at tabs"),
    ({"gen": [("main", "", "x")]}, "gen.facts:2: the name in column 2 is missing"),
    ({"kills": []}, "unknown table tables/kills.facts"),
])
def test_bad_tables(more, words, ranks):
    assert_fault(run("solve", small(**more), "--all", "-o", "r.h5", ranks=ranks), 2, words)


def test_a_folder_with_nothing_to_solve():
    assert_fault(run("solve", save("none", {}), "--all", "-o", "r.h5"), 2, "no .facts tables")
    assert_fault(run("solve", save("none", {"cfg": []}), "--all", "-o", "r.h5"), 2, "no block")


@pytest.mark.parametrize("ranks", [1, 3])
def test_notes(ranks):
    small(call=[("main", 2, 3, f"lib{n}") for n in range(12)], gen=[("main", "typo", "x")])
    Path("tables/kill.facts.txt").touch()
    notes = succeed("solve", "tables", "--all", "-q", "-o", "r.h5", ranks=ranks).stderr.splitlines()
    expected = ["kill.facts.txt is not read",
                *(f'call.facts:{n + 2}: "lib{n}" has no entry' for n in range(10)),
                "12 external callees", "gen.facts:2: the row has no effect"]
    assert len(notes) == len(expected)
    assert all(words in note for words, note in zip(expected, notes)), notes


def test_an_output_may_not_be_a_table():
    before = Path(small(), "cfg.facts").read_bytes()
    assert_fault(run("solve", "tables", "--all", "-o", "tables/cfg.facts"), 2, "would replace")
    assert_fault(run("solve", "tables", "--all", "-o", "tables/kill.facts"), 2, "become a table")
    assert Path("tables/cfg.facts").read_bytes() == before
    for _ in range(2):
        solve("tables", "--all", output="tables/result.h5")


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("headers", [False, True])
def test_triples_stand_for_names(headers, ranks):
    def flags(spell, heading):
        files = {"queries": [("q", *spell("main", "1", "0")), ("r", *spell("a::id", "1", "p"))],
                 "weights": [(*spell("main", "3", "y"), 1, 2, 3), ("main:2:x", 4, 5, 6)],
                 "sinks": [spell("main", "3", "y"), ("main:3:x",)],
                 "barriers": [spell("main", "3", "x")]}
        tops = {"queries": ("query", *heading), "weights": (*heading, "a", "b", "c")}
        return [word for role, rows in files.items() for word in
                (f"--{role}", write(role, [tops.get(role, heading)] * headers + rows))]

    named = result_bytes(small(), *flags(lambda *parts: (vertex(*parts),), ["vertex"]))
    assert [(query["sinks"], query["scores"]) for query in queries_of("result.h5")] == [
        (["main:3:y"], [5, 7, 9]), (["main:3:y"], [1, 2, 3])]
    triples = flags(lambda *parts: parts, ["proc", "block", "fact"])
    assert result_bytes("tables", *triples, ranks=ranks) == named
    if headers:
        turned = flags(lambda *parts: parts[::-1], ["fact", "block", "proc"])
        assert result_bytes("tables", *turned, ranks=ranks) == named


def test_a_triple_alone_names_its_query():
    result = solve(small(), "--queries", write("queries", [("a::id", 1, "p")]))
    assert queries_of(result) == [{"name": "a\\:\\:id:1:p", "reached": 2}]


def test_a_first_field_that_is_a_vertex_starts_no_triple():
    graph = write("graph.tsv", [("v", "v:1:2")])
    result = solve(graph, "--all", "--weights", write("weights", [("v", 1, 2, 3)]))
    assert queries_of(result)[0]["scores"] == [1, 2, 3]


@pytest.mark.parametrize("role, rows", [
    ("queries", [("q", "main", 3, "z")]), ("sinks", [("main", 3, "z")]),
    ("weights", [("main", 3, "z", 1), ("main", 3, "y", 1)])])
def test_a_mistyped_triple(role, rows):
    flags = [f"--{role}", write("file", rows), *(["--all"] if role != "queries" else [])]
    assert_fault(run("solve", small(), *flags, "-o", "r.h5"), 2,
                 'file:1: the graph has no vertex "main:3:z"; did you mean')
