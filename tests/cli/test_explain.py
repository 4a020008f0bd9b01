import json
from pathlib import Path

import pytest

from program import assert_fault, run, succeed, write

# Two callers of one identity function.
GRAPH = [("input", "arg", "call", "one"), ("arg", "result", "flow"),
         ("result", "command", "return", "one"),
         ("constant", "arg", "call", "two"), ("result", "log", "return", "two")]


def explain(start, end, *flags, rows=GRAPH, **options):
    return run("explain", write("graph.tsv", rows), "--from", start, "--to", end, *flags, **options)


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [tuple(line.split("\t")) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("ranks", [1, 3])
def test_text_indents_calls(ranks):
    done = explain("input", "command", ranks=ranks)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "Path from input to command: 3 edges (matching partially-balanced, forward)",
        "input -> arg  (call one)",
        "  arg -> result",
        "result -> command  (return one)"]


def test_edges_keep_the_graphs_direction():
    assert rows_of(explain("input", "command", "--format", "edges")) == GRAPH[:3]
    assert rows_of(explain("command", "input", "--format", "edges", "--backward")) == GRAPH[2::-1]


def test_a_vertex_reaches_itself():
    answer = json.loads(explain("arg", "arg", "--format", "json").stdout)
    assert (answer["found"], answer["length"], answer["edges"]) == (True, 0, [])


@pytest.mark.parametrize("start, end, flags, words, matching, barriers", [
    ("command", "input", [], "no edges lead there", None, []),
    ("input", "log", [], "mismatched calls", "any", []),
    ("arg", "log", ["--matching", "realizable"], "--matching partially-balanced allows one",
     "partially-balanced", []),
    ("input", "command", ["--barriers", "cut"], "barrier 'arg'", "partially-balanced", ["arg"]),
    ("arg", "arg", ["--barriers", "cut"], "barrier 'arg'", "partially-balanced", ["arg"]),
    ("input", "log", ["--barriers", "cut"], "but for the barrier 'arg'", "any", ["arg"])])
def test_no_path_says_why(start, end, flags, words, matching, barriers):
    write("cut", [["arg"], ["constant"]])
    done = explain(start, end, *flags, "--format", "json")
    answer = json.loads(done.stdout)
    assert done.returncode == 1 and words in done.stderr
    assert not answer["found"]
    assert (answer["needs_matching"], answer["barriers"]) == (matching, barriers)


def test_ranks_speak_once():
    write("cut", [["result"]])
    done = explain("input", "command", "--barriers", "cut", ranks=3)
    assert (done.returncode, done.stdout, done.stderr.count("barrier 'result'")) == (1, "", 1)
    assert_fault(explain("input", "comand", ranks=3), 2, 'did you mean "command"')


@pytest.mark.parametrize("form, words", [("text", "\n  ... 1 edge folded\n"),
                                         ("edges", "\n# 1 edge folded\n"), ("json", '"folded":1}'),
                                         ("dot", '"1 edge folded", style=dashed')])
def test_every_format_shows_a_fold(form, words):
    done = explain("input", "command", "--format", form, "--max-edges", 2)
    assert done.returncode == 0 and words in done.stdout and "calls are folded" in done.stderr


def test_deep_calls_keep_lines_short():
    rows = [(level, level + 1, "call", level) for level in range(500)]
    assert explain(0, 500, rows=rows).stdout.endswith(
        "\n" + 32 * " " + "[depth 499] 499 -> 500  (call 499)\n")


def test_odd_names_stay_text():
    names = ['"opens', 'say "hi"', "tab\there", "back\\", " padded ", "\x1b[31m", "&lt;\\N", "名前"]
    quoted = ['"' + name.replace('"', '""') + '"' for name in names]
    rows = [(start, end, "call", end) for start, end in zip(quoted, quoted[1:])]
    printed = {form: explain(names[0], names[-1], "--format", form, rows=rows).stdout
               for form in ("text", "edges", "json", "dot")}

    edges = json.loads(printed["json"])["edges"]
    assert [edge["to"] for edge in edges] == [edge["site"] for edge in edges] == names[1:]
    Path("path.tsv").write_text(printed["edges"], "utf-8")
    again = succeed("explain", "path.tsv", "--from", names[0], "--to", names[-1], "--format=json")
    assert again.stdout == printed["json"]
    assert not {"\t", "\x1b"} & set(printed["text"] + printed["dot"])
    for label in r'"say \"hi\""', r'"back\\"', r'"tab\\there"', r'"&amp;lt;\\N"':
        assert f"[label={label}]" in printed["dot"]
