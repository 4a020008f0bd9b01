"""What binds a result to its format, its source map and its run."""
import datetime
import json
import os
import signal
import subprocess
from pathlib import Path

import h5py
import numpy
import pytest

from edits import editing
from mapped_graphs import At, put, write_mapped
from problems import Problem
from program import SLUICE, assert_fault, command, run, solve, succeed, write


def retype(result, path, dtype, change=lambda values: values):
    values, attributes = result[path][:].astype(dtype), dict(result[path].attrs)
    del result[path]
    result[path] = change(values)
    result[path].attrs.update(attributes)


def link_elsewhere(result):
    result.move("queries/reached", "moved")
    result["queries/reached"] = h5py.SoftLink("/moved")


@pytest.mark.parametrize("edit, path", [
    (lambda r: retype(r, "hits/sink", "<i8", lambda v: numpy.where(v == 0, -1, v)), "/hits/sink"),
    (lambda r: retype(r, "queries/reached", "<f8", lambda v: v + 0.9), "/queries/reached"),
    (lambda r: retype(r, "queries/score", ">f8"), "/queries/score"),
    (link_elsewhere, "/queries/reached")])
def test_a_wrong_type_fails_an_audit_and_is_refused_elsewhere(edit, path):
    inputs = Problem(100).write()
    with editing(solve(*inputs), reseal=False) as result:
        edit(result)
    for arguments in inputs, ["--integrity-only"]:
        done = run("audit", "result.h5", *arguments)
        assert done.returncode == 1 and f"Differs      {path}: the result has" in done.stdout
    assert_fault(run("show", "result.h5"), 2, path)
    assert_fault(run("diff", "result.h5", "result.h5"), 2, path)


@pytest.mark.parametrize("name, value", [("backward", -1), ("backward", 0.5), ("backward", 2),
                                         ("chunk", 4096.5)])
def test_an_option_that_is_no_count_is_refused(name, value):
    with editing(solve(*Problem(100).write())) as result:
        result.attrs[name] = value
    assert_fault(run("show", "result.h5"), 2, name)


def test_a_name_cannot_hide_text_behind_a_nul():
    with editing(solve(write("g.tsv", [("a", "long")]), "--all"), reseal=False) as result:
        result["queries/name"][0] = b"a\0x"
    assert_fault(run("audit", "result.h5", "g.tsv"), 2, "holds a NUL")


@pytest.mark.parametrize("path", ["/extra", "/queries/score", "/notes/text"])
def test_an_extra_dataset_fails_an_audit_and_is_noted_elsewhere(path):
    with editing(solve(write("g.tsv", [("a", "b")]), "--all"), reseal=False) as result:
        result[path] = [1.0]
    done = run("audit", "result.h5", "g.tsv")
    assert done.returncode == 1 and f"{path}: the result has float64" in done.stdout
    for arguments in ["show"], ["diff", "result.h5"]:
        assert "note: result.h5 also holds /" in succeed(*arguments, "result.h5").stderr


def mapped():
    edges = [("env", "env", "src"), ("arg", "arg", "src"), ("env", "run"), ("arg", "log")]
    places = {name: At(line, 1, "code", name) for line, name in
              enumerate(["env", "arg", "run", "log"], 1)}
    return write_mapped(edges, places, {"run", "log"})


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("column", ["line", "rule"])
def test_an_edited_source_map_fails_the_audit_and_the_report(column, ranks):
    graph = mapped()
    result = solve(graph, ranks=ranks)
    assert "Checked      the source map" in succeed("audit", result, graph, ranks=ranks).stdout
    with h5py.File(graph, "r+") as file:
        path = f"source_map/vertices/{column}"
        put(file, path, file[path][:] + 1)
    done = run("audit", result, graph, ranks=ranks)
    assert done.returncode == 1 and "the source map changed" in done.stdout
    assert_fault(run("report", result, graph), 2, "have changed")


def test_a_source_map_with_a_wrong_checksum_fails_the_audit():
    graph = mapped()
    result = solve(graph)
    with h5py.File(graph, "r+") as file:
        file["source_map/vertices/line"][0] += 1
    done = run("audit", result, graph)
    assert done.returncode == 1 and "the source map changed" in done.stdout


def test_the_audit_of_an_older_result_says_that_the_map_is_not_checked():
    folder = Path(__file__).parents[1] / "released/0.1.0-extracted"
    done = succeed("audit", folder / "result.h5", folder / "graph.h5")
    assert "Not checked  the source map" in done.stdout


def test_the_released_digest_of_a_source_map_still_holds():
    released = Path(__file__).parents[1] / "released"
    done = succeed("audit", released / "0.2.0-source-map-digest/result.h5",
                   released / "0.1.0-extracted/graph.h5")
    assert "Checked      the source map" in done.stdout


@pytest.mark.parametrize("flag, value, words", [
    ("--sinks", "run", "--sinks left out 1 of the graph's 2 sinks"),
    ("--queries", "env", "--queries left out 1 of the graph's 2 sources"),
    ("--barriers", "env", "--barriers left out"),
    ("--matching", "same-level", "--matching same-level left out"),
    ("--matching", "realizable", "--matching realizable left out")])
def test_a_report_says_what_the_solve_left_out(flag, value, words):
    graph = mapped()
    assert "left out" not in succeed("report", solve(graph), graph).stdout
    narrowed = [flag, value if flag == "--matching" else write("list.tsv", [(value,)])]
    report = ["report", solve(graph, *narrowed), graph,
              *(narrowed if flag in ("--queries", "--barriers") else [])]
    assert words in succeed(*report).stdout
    [log] = json.loads(succeed(*report, "--format", "sarif").stdout)["runs"]
    assert words in str(log["invocations"][0]["toolExecutionNotifications"])


def test_the_audits_json_has_the_options_and_the_digests():
    inputs = Problem(100).write()
    result = solve(*inputs, "--backward", "--sum", "kahan", "--chunk", 9)
    audit = json.loads(succeed("audit", result, *inputs, "--format", "json").stdout)
    assert audit["options"] == {"matching": "partially-balanced", "backward": True, "sets": False,
                                "sum": "kahan", "chunk": 9}
    with h5py.File(result) as file:
        assert audit["sha256"] == {name: file.attrs.get(f"{name}_sha256") for name in
                                   "result graph queries weights sinks barriers source_map".split()}


def test_the_record_and_the_version_say_what_ran():
    arguments = ["solve", write("a g.tsv", [("a", "b")]), "--all", "-o", "result.h5"]
    succeed(*arguments, env={**os.environ, "TZ": "Asia/Tokyo"})
    record = json.loads(Path("result.h5.run.json").read_text())
    assert record["command_line"] == [SLUICE, *arguments]
    date = datetime.datetime.fromisoformat(record["date"])
    age = datetime.datetime.now(datetime.timezone.utc) - date
    assert abs(age) < datetime.timedelta(minutes=5)
    first, *others = succeed("--version").stdout.splitlines()
    assert first == f"sluice {record['release']}"
    for fact in record["revision"], record["backend"], *record["libraries"].values():
        assert any(line.endswith(f" {fact}") for line in others)


def test_show_gives_a_graphs_sizes_and_digests():
    graph = mapped()
    with h5py.File(solve(graph)) as result:
        digests = {name: result.attrs[name] for name in ("graph_sha256", "source_map_sha256")}
    assert json.loads(succeed("show", graph, "--format", "json").stdout) == {
        "vertices": 4, "edges": 2, "sources": 2, "sinks": 2, **digests}
    assert digests["graph_sha256"] in succeed("show", graph).stdout


def start_and_stop_after(call, suffix, *arguments):
    """Runs Sluice until it has made a C call on a file whose name has that ending."""
    Path("stop.c").write_text(f"""#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <string.h>
void *{call}(const char *first, const char *second) {{
  void *answer = ((void *(*)(const char *, const char *))dlsym(RTLD_NEXT, "{call}"))(first, second);
  if (strstr(first, "{suffix}")) {{ static int done; if (!done++) raise(SIGSTOP); }}
  return answer;
}}""")
    subprocess.run("cc -shared -fPIC -w stop.c -o stop.so".split(), check=True)
    process = subprocess.Popen(command(*arguments),
                               env={**os.environ, "LD_PRELOAD": os.path.abspath("stop.so")})
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


def test_a_result_never_lies_beside_another_runs_record():
    solve(write("old.tsv", [("x", "y")]), "--all")
    first = start_and_stop_after("rename", ".partial", "solve", write("a.tsv", [("a", "b")]),
                                 "--all", "-o", "result.h5")
    assert not Path("result.h5.run.json").exists()
    second = solve(write("b.tsv", [("c", "d"), ("d", "e")]), "--all").read_bytes()
    first.send_signal(signal.SIGCONT)
    assert first.wait() == 0 and Path("result.h5").read_bytes() == second
    assert not Path("result.h5.run.json").exists()


def test_two_jobs_cannot_both_take_a_new_checkpoint_folder():
    flags = "--all", "--checkpoint", "saved", "-o", "result.h5"
    job = "solve", write("a.tsv", [("a", "b")]), *flags
    first = start_and_stop_after("fopen64", ".sluice-claim", *job)
    assert_fault(run("solve", write("b.tsv", [("c", "d")]), *flags), 2, "in use by another job")
    first.send_signal(signal.SIGCONT)
    assert first.wait() == 0 and not list(Path("saved").glob("*.sluice-claim"))
    succeed(*job)
