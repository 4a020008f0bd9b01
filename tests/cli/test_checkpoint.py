"""Stopping and resuming. However a job is cut up, it must end with the bytes of an unbroken run."""
import itertools
import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from problems import Problem
from program import assert_fault, command, run, solve, succeed, write

FOLDER = Path("saved")
CHECKPOINT = "--checkpoint", FOLDER
QUERIES = 40_000  # of the job
LAYOUTS = [(1, 1), (2, 2), (1, 1), (3, 1), (1, 1), (3, 3)]  # ranks, graph shards


def logs(topic=""):
    return sorted(FOLDER.glob(f"{topic}*.sluice-log"))


def record():
    return json.loads(Path("result.h5.run.json").read_text())


def assert_stopped(code, messages, words):
    assert code == 75, messages
    assert messages.count("sluice: ") == messages.count(f"sluice: stopped {words}\nFix: ") == 1
    assert not Path("result.h5").exists() and not list(Path().glob("*.partial"))


@pytest.fixture
def job():
    """The arguments of a job with every topic and several batches, and its unbroken result."""
    problem = Problem(2500)
    problem.edges += [(f"lone{n}", f"lone{n}", "flow") for n in range(QUERIES - 2500)]
    arguments = [*problem.write(), "--all", "--sets", "--chunk", 50, "--threads", 1]
    unbroken = solve(*arguments).rename("unbroken.h5")
    assert record()["ranks"][0]["rounds"] > 2  # more than one to measure and one to list
    return arguments, unbroken.read_bytes()


@pytest.fixture(scope="module")
def long_job(tmp_path_factory):
    """The same for a job that lasts long enough to be signalled."""
    graph, weights = (tmp_path_factory.mktemp("long") / name for name in ("g.tsv", "w.tsv"))
    succeed("generate", "--edges", 150000, "-o", graph, "--weights", weights)
    arguments = [graph, "--all", "--weights", weights, "--threads", 1]
    return arguments, solve(*arguments, output=graph.with_name("r.h5")).read_bytes()


def start(*arguments, ranks=1):
    return subprocess.Popen(command("solve", *arguments, *CHECKPOINT, "-o", "result.h5", "-q",
                                    ranks=ranks),
                            stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.001)


def test_each_run_at_the_time_limit_gets_further_on_any_grid(job):
    arguments, unbroken = job
    for stops, (ranks, shards) in enumerate(itertools.cycle(LAYOUTS)):
        before = len(logs())
        done = run("solve", *arguments, *CHECKPOINT, "--time-limit", 0, "--graph-shards", shards,
                   "-o", "result.h5", ranks=ranks)
        if done.returncode == 0:
            break
        assert_stopped(done.returncode, done.stderr, "at the time limit")
        assert len(logs()) > before and stops < 30
    assert stops > 4 and len(logs("bridges")) == 1 and logs("hits") and logs("sets")
    assert Path("result.h5").read_bytes() == unbroken
    assert record()["resumed_queries"] == QUERIES
    assert all(rank["work"] == 0 for rank in record()["ranks"])


@pytest.mark.parametrize("first, second", [((3, 3), (1, 1)), ((3, 1), (2, 2))])
def test_summaries_serve_another_grid(first, second):
    arguments = [*Problem(400).write(), "--all", "--sets", "--backward"]
    unbroken = solve(*arguments).read_bytes()
    edges = record()["summary_edges"]
    solve(*arguments, *CHECKPOINT, "--graph-shards", first[1], ranks=first[0])
    kept = logs("bridges")
    assert kept
    for log in set(logs()) - set(kept):
        log.unlink()
    resumed = solve(*arguments, *CHECKPOINT, "--graph-shards", second[1], ranks=second[0])
    assert resumed.read_bytes() == unbroken
    assert record()["summary_edges"] == edges > 0 and logs("bridges") == kept


def test_damage_costs_only_its_own_work(job):
    arguments, unbroken = job
    solve(*arguments, *CHECKPOINT)
    shutil.copytree(FOLDER, "whole")
    for name, harm in itertools.product(os.listdir("whole"), ["cut", "flip", "zero", "head"]):
        shutil.rmtree(FOLDER)
        shutil.copytree("whole", FOLDER)
        data = bytearray((FOLDER / name).read_bytes())
        at = {"head": 20, "flip": data.index(b"chunk 50\n") + 30}.get(harm, len(data) - 9)
        data[at:] = {"cut": b"", "zero": bytes(len(data) - at)}.get(
            harm, bytes([data[at] ^ 16]) + data[at + 1:])
        (FOLDER / name).write_bytes(data)
        done = succeed("solve", *arguments, *CHECKPOINT, "-o", "result.h5")
        assert f"{name} is torn or damaged" in done.stderr
        assert Path("result.h5").read_bytes() == unbroken
        resumed = record()["resumed_queries"]
        if name.startswith("queries"):
            assert (resumed == 0) == (harm == "head") and resumed < QUERIES
        else:
            assert resumed == QUERIES
        assert {log.name.split("-")[0] for log in logs()
                if not Path("whole", log.name).exists()} == {name.split("-")[0]}


def test_another_job_is_refused_and_its_checkpoint_left_alone():
    graph, *others = Problem(60).write()
    run("solve", graph, *others, *CHECKPOINT, "--time-limit", 0, "-o", "result.h5")
    before = {log: log.read_bytes() for log in logs()}
    assert len(before) == 1
    other_graph = write("other.tsv", [[Path(graph).read_text() + "v1", "new"]])
    for arguments, words in [
            ([other_graph, *others], "the input of graph differs"),
            ([graph, *others, "--all"], "the input of queries differs"),
            ([graph, *others[:-2]], "the input of weights differs"),
            ([graph, *others[2:]], "the input of sinks differs"),
            ([graph, *others, "--matching", "any"], "--matching was partially-balanced, not any"),
            ([graph, *others, "--backward"], "--backward was false, not true"),
            ([graph, *others, "--sets"], "--sets was false, not true"),
            ([graph, *others, "--sum", "kahan"], "--sum was double-double, not kahan"),
            ([graph, *others, "--chunk", 7], "--chunk was 4096, not 7")]:
        ranks = 3 if "--all" in arguments else 1
        done = run("solve", *arguments, *CHECKPOINT, "-o", "result.h5", ranks=ranks)
        assert_fault(done, 2, words)
    assert {log: log.read_bytes() for log in logs()} == before
    solve(*Problem(60).write("respelled-", shuffle_seed=1), *CHECKPOINT)
    assert logs("bridges") == list(before)


def test_bad_usage():
    graph = write("graph.tsv", [("a", "b")])
    attempt = "solve", graph, "--all", "-o", "result.h5"
    assert_fault(run(*attempt, "--time-limit", 5), 2, "unsaved")
    assert_fault(run(*attempt, "--checkpoint", graph), 2, "not a folder")
    assert_fault(run(*attempt, *CHECKPOINT, "--time-limit", "1:00"), 2, "--time-limit")
    succeed(*attempt, "--checkpoint", "new/folder/", "--time-limit", 1000)


def test_other_files_in_the_folder_are_left_alone():
    (FOLDER / "checkpoint").mkdir(parents=True)
    notes = Path(write(FOLDER / "summaries.txt", [["mine"]]))
    done = succeed("solve", *Problem(60).write(), *CHECKPOINT, "-o", "result.h5")
    assert not done.stderr and notes.read_text() == "mine\n"
    assert set(FOLDER.iterdir()) == {FOLDER / "checkpoint", notes, *logs()}


def test_a_log_that_cannot_grow_ends_the_run_and_keeps_its_work(job):
    arguments, unbroken = job
    solve(*arguments, *CHECKPOINT)
    limit = max(log.stat().st_size for log in logs("queries")) - 1
    for log in logs("queries"):
        log.unlink()
    done = run("solve", *arguments, *CHECKPOINT, "-o", "result.h5",
               wrapper=["prlimit", f"--fsize={limit}"])
    assert_fault(done, 3, ".sluice-log: File too large")
    assert solve(*arguments, *CHECKPOINT).read_bytes() == unbroken
    assert 0 < record()["resumed_queries"] < QUERIES


@pytest.mark.parametrize("ranks, sent", [(1, signal.SIGUSR1), (2, signal.SIGUSR1),
                                         (1, signal.SIGTERM)])
def test_a_signal_while_solving_keeps_the_finished_queries(long_job, ranks, sent):
    arguments, unbroken = long_job
    process = start(*arguments, ranks=ranks)
    wait_for(lambda: any(log.stat().st_size > 2000 for log in logs("queries")), process)
    process.send_signal(sent)
    messages = process.communicate(timeout=60)[1]
    if sent == signal.SIGUSR1:
        assert_stopped(process.returncode, messages, "by SIGUSR1")
    else:
        assert process.returncode == -sent
    assert solve(*arguments, *CHECKPOINT).read_bytes() == unbroken
    assert record()["resumed_queries"] > 0 and record()["ranks"][0]["work"] > 0


def test_a_rank_that_reaches_no_collective_is_stopped_too():
    process = start("-", "--all")  # it waits for its graph for ever
    wait_for(FOLDER.exists, process)
    process.send_signal(signal.SIGUSR1)
    assert_stopped(process.wait(timeout=60), process.stderr.read(), "by SIGUSR1")


def test_kills_at_any_moment(long_job):
    arguments, unbroken = long_job
    draw = random.Random(2)
    for kills in itertools.count():
        process = start(*arguments)
        try:
            assert process.wait(timeout=draw.uniform(0, 0.05) * 1.3 ** kills) == 0
            break
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
    assert kills > 0 and Path("result.h5").read_bytes() == unbroken
