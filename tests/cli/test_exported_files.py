"""Files as pandas, R, Git and compressors leave them."""
import bz2
import lzma
import subprocess
from pathlib import Path

import pytest

from problems import Problem
from program import assert_fault, run, solve, succeed, write

PACKERS = {"xz": lzma.compress, "bz2": bz2.compress,
           "zst": lambda data: subprocess.check_output(["zstd", "-c"], input=data)}
each_packer = pytest.mark.parametrize("suffix", PACKERS)


def save(name, text):
    Path(name).write_text(text)
    return name


def warnings_on(text, *flags, ranks=1):
    done = succeed("solve", save("g.csv", text), "--all", "-o", "r.h5", *flags, ranks=ranks)
    return [line for line in done.stderr.splitlines() if line.startswith("sluice: warning: g.csv")]


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("text, words", [
    ("from,to\n1,2.0\n2,3.0\n", '"2" and "2.0" are two vertices'),
    ("1,1e+05\n100000,3\n", '"100000" and "1e+05" are two vertices'),
    ("a,b,call,7\nb,c,return,7.0\n", '"7" and "7.0" are two sites'),
    ("a,b,call,NA\nb,c,return,NA\n", '"NA" is read as the name of a site'),
    ("a,b,call,7\nb,c,call,NULL\n", '"NULL" is read as the name of a site'),
    ("1,NA\nNA,300\n", '"NA" is read as the name of a vertex'),
    ("1,2\n2,NaN\nNaN,300\n", '"NaN" is read as the name of a vertex'),
    ("caller,callee\n0x401000,0x402000\n", "--header yes"),
    ("caller,callee\n1,2\n2,3\n", "--header yes"),
    ('"V1","V2"\n1,2\n', "--header yes")])
def test_a_likely_misreading_has_a_warning(text, words, ranks):
    [warning] = warnings_on(text, ranks=ranks)
    assert words in warning


@pytest.mark.parametrize("text, flags", [
    ("1,2.5\n2,3.0\n", []), ("NA,b\nb,long\n", []), ("a,b,flow,NA\nb,c,call,1\n", []),
    ("main,1\n1,2\n", []), ("a,b\n", []), ("a,b\nb,1\n1,2\n", []),
    ("caller,callee\n1,2\n", ["--header", "yes"]), ("caller,callee\n1,2\n", ["--header", "no"])])
def test_a_sound_file_has_none(text, flags):
    assert not warnings_on(text, *flags)


@pytest.mark.parametrize("role", ["graph", "sinks"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_git_lfs_pointer_is_refused(role, mark):
    pointer = save("big.tsv", f"{mark}version https://git-lfs.github.com/spec/v1\n"
                              f"oid sha256:{'0' * 64}\nsize 12345\n")
    inputs = [pointer] if role == "graph" else [write("g.tsv", [("a", "b")]), "--sinks", pointer]
    assert_fault(run("solve", *inputs, "--all", "-o", "r.h5"), 2, "Git LFS")


def write_table(name, header, rows, row_names=None):
    """As R does by default."""
    def line(row):
        return " ".join("NA" if field is None else f'"{field}"' if isinstance(field, str)
                        else str(field) for field in row) + "\n"
    names = row_names or [str(number + 1) for number in range(len(rows))]
    return save(name, line(header) + "".join(line([n, *row]) for n, row in zip(names, rows)))


@pytest.mark.parametrize("header", [["from", "to", "label", "site"], ["V1", "V2", "V3", "V4"]])
@pytest.mark.parametrize("a, b, c", [("a", "b", "c"), (1, 2, 3)])
def test_rs_tables_give_the_clean_files_result(header, a, b, c):
    edges = [(a, b, "call", 7), (b, c, "return", 7), (c, a, "flow", None)]
    queries, weights = [("first", a), ("second", b)], [(a, 0.5), (c, 2)]
    expected = solve(write("g.tsv", [[f for f in edge if f] for edge in edges]),
                     "--queries", write("q.tsv", queries), "--sinks", write("s.tsv", [(c,), (b,)]),
                     "--weights", write("w.tsv", [("vertex", "risk"), *weights])).read_bytes()
    for table in (write_table("w1.txt", ["vertex", "risk"], weights),
                  write_table("w2.txt", ["risk"], [(0.5,), (2,)], [str(a), str(c)])):
        assert expected == solve(write_table("g.txt", header, edges), "--weights", table,
                                 "--queries", write_table("q.txt", ["query", "vertex"], queries),
                                 "--sinks", write_table("s.txt", ["x"], [(c,), (b,)])).read_bytes()


def test_quoted_edges_are_not_taken_for_rs_table():
    quoted = solve(save("g.txt", '"1" "2"\n"2" "3" "flow"\n'), "--all").read_bytes()
    assert quoted == solve(write("g.tsv", [(1, 2), (2, 3)]), "--all").read_bytes()


def test_a_mistyped_label_among_quoted_edges_is_refused():
    graph = save("g.txt", '"a" "b"\n"b" "f" "jmp"\n"f" "f" "src"\n')
    assert_fault(run("solve", graph, "-o", "r.h5"), 2, "jmp")


@pytest.mark.parametrize("header", [["from", "to"], ["V1", "V2"]])
def test_rs_table_may_have_vertices_that_are_named_like_labels(header):
    edges = [("x", "a"), ("y", "a")]
    expected = solve(write("g.tsv", edges), "--all").read_bytes()
    assert solve(write_table("g.txt", header, edges), "--all").read_bytes() == expected


@each_packer
@pytest.mark.parametrize("ranks", [1, 3])
def test_compressed_inputs_give_the_same_bytes(suffix, ranks):
    arguments = Problem(9000).write()
    expected = solve(*arguments).read_bytes()
    for file in Path().glob("*.tsv"):
        text = file.read_bytes()
        file.write_bytes(PACKERS[suffix](text[:99]) + PACKERS[suffix](text[99:]))
    assert solve(*arguments, ranks=ranks).read_bytes() == expected


@each_packer
def test_damaged_compression_is_refused(suffix):
    whole = PACKERS[suffix](Path(Problem(3000).write()[0]).read_bytes())
    middle = len(whole) // 2
    for data in whole[:middle], whole[:-2], whole[:middle] + b"\xff\x00" + whole[middle + 2:]:
        Path("packed").write_bytes(data)
        assert_fault(run("solve", "packed", "-o", "r.h5"), 2, "packed")


@pytest.mark.parametrize("name", ["cfg.csv", "cfg.facts.xz", "cfg.csv.zst"])
def test_souffles_output_and_compressed_tables_are_read(name):
    Path("tables").mkdir()
    write("tables/entry.facts", [("main", "a")])
    table = Path(write("tables/cfg.facts", [("main", "a", "b")]))
    expected = solve("tables", "--all").read_bytes()
    Path("tables", name).write_bytes(PACKERS.get(name.split(".")[-1], bytes)(table.read_bytes()))
    table.unlink()
    assert solve("tables", "--all").read_bytes() == expected


@pytest.mark.parametrize("other, words", [("cfgs.csv", "no table has that name"),
                                          ("entry.csv", "since entry.facts is")])
def test_souffles_output_is_neither_passed_over_nor_replaced(other, words):
    Path("tables").mkdir()
    write("tables/entry.facts", [("main", "a")])
    for name in "cfg.csv", other:
        write(f"tables/{name}", [("main", "a", "b")])
    assert words in succeed("solve", "tables", "--all", "-o", "r.h5").stderr
    assert_fault(run("solve", "tables", "--all", "-o", "tables/cfg.csv"), 2, "would replace")


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_block_in_two_spellings_has_a_warning(ranks):
    Path("tables").mkdir()
    write("tables/cfg.facts", [("p", "1", "2.0"), ("p", "2", "3.0"), ("q", "3", "4")])
    done = succeed("solve", "tables", "--all", "-o", "r.h5", ranks=ranks)
    assert done.stderr.count("warning") == 1 and '"2" and "2.0" are two blocks' in done.stderr


@pytest.mark.parametrize("control", "\u0085\u009b\u061c\u200f\u2028\u202e\u2066\u2069")
def test_controls_never_reach_the_terminal(control):
    shown = succeed("show", solve(write("g.tsv", [(f"é{control}x", "b")]), "--all")).stdout
    assert "é" + "".join(f"\\x{byte:02x}" for byte in control.encode()) + "x" in shown
    printed = succeed("show", "result.h5", "--format", "json").stdout
    assert f"é\\u{ord(control):04x}x" in printed
