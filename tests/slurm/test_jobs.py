"""The jobs that solve and audit, submitted to a real SLURM."""
import contextlib
import json
import os
from pathlib import Path

import h5py
import pytest
from cluster import CPUS, INSTALLED, wait_for
from scripts import INPUTS, SLUICE, script, solve_directly, stand_in

pytestmark = pytest.mark.skipif(not INSTALLED, reason="SLURM is not installed")

SOLVE = [*INPUTS, "-o", "a result.h5"]


def assert_solved(job, ranks, threads):
    assert job.finish() == 0
    assert Path("a result.h5").read_bytes() == solve_directly().read_bytes()
    record = json.loads(Path("a result.h5.run.json").read_text())
    assert [rank["threads"] for rank in record["ranks"]] == [threads] * ranks


def open_if_read(pipe):
    with contextlib.suppress(OSError):
        return open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "w")


def warn(job):
    """As SLURM does before the time limit, which it checks too seldom for a test."""
    job.cluster.call("scancel", "--batch", "--signal=USR1", job.number)


@pytest.mark.parametrize("options, ranks, threads", [
    ([], 1, CPUS), (["--ntasks-per-node=2"], 2, CPUS // 2),
    (["--mem-per-cpu=100"], 1, CPUS), (["--ntasks=3", "--cpus-per-task=1"], 3, 1)])
def test_ranks_share_out_a_cpu_node(cluster, options, ranks, threads):
    assert_solved(cluster.submit(*options, script("cpu"), *SOLVE), ranks, threads)


@pytest.mark.parametrize("name, arguments", [("cpu", []), ("requeue", ["saved"])])
def test_the_ranks_are_known_without_slurm_ntasks(cluster, name, arguments):
    Path("job.sh").write_text(f'#!/bin/bash\nunset SLURM_NTASKS SLURM_NPROCS\n'
                              f'exec "{script(name)}" "$@"\n')
    job = cluster.submit("--exclusive", "--ntasks-per-node=2", "job.sh", *arguments, *SOLVE)
    assert_solved(job, 2, CPUS // 2)


def test_srun_without_a_plug_in_has_a_warning(cluster):
    job = cluster.submit("--ntasks=2", script("cpu"), *SOLVE, SLURM_MPI_TYPE="none")
    assert job.finish() == 0 and job.output().count("MPI did not join them") == 1


def test_a_step_runs_commands_before_and_after_a_solve(cluster):
    program = stand_in(f'set -e; "{SLUICE}" --version; "{SLUICE}" "$@"; "{SLUICE}" --version')
    job = cluster.submit("--ntasks=2", script("cpu"), *SOLVE, SLUICE=program)
    assert_solved(job, 2, CPUS // 2)
    assert job.output().count("revision") == 2


@pytest.mark.parametrize("count", ["--ntasks=2", "--ntasks-per-node=2"])
def test_each_rank_sees_one_gpu_of_its_own(cluster, count):
    program = stand_in(f'echo "$CUDA_VISIBLE_DEVICES" >"gpus$SLURM_PROCID"; exec "{SLUICE}" "$@"')
    assert_solved(cluster.submit(count, script("gpu"), *SOLVE, SLUICE=program), 2, 1)
    assert sorted(path.read_text() for path in Path().glob("gpus*")) == ["0\n", "1\n"]


def test_a_job_requeues_itself_until_done(cluster):
    job = cluster.submit("--ntasks=2", script("requeue"), "saved work", *SOLVE, "--time-limit", 0)
    assert_solved(job, 2, CPUS // 2)
    assert job.output().count("status 75; requeueing") == int(job["Restarts"]) > 0


def test_the_warning_stops_a_run_that_hangs_in_reading(cluster):
    os.rename("a graph.tsv", "later.tsv")
    os.mkfifo("a graph.tsv")
    job = cluster.submit("--ntasks=2", script("requeue"), "saved", *SOLVE)
    with wait_for(lambda: open_if_read("a graph.tsv"), "Sluice to open the graph"):
        warn(job)
        wait_for(lambda: job["Restarts"] == "1", "the requeue")
        os.rename("later.tsv", "a graph.tsv")
    assert_solved(job, 2, CPUS // 2)
    assert job["Restarts"] == "1"


def test_death_after_the_warning_is_requeued_but_a_lack_of_progress_is_not(cluster):
    program = stand_in("[[ $SLURM_RESTART_COUNT ]] && exit 75; touch started; exec sleep 100")
    job = cluster.submit(script("requeue"), "saved", *SOLVE, SLUICE=program)
    wait_for(Path("started").exists, "the first run")
    warn(job)
    assert (job.finish(), job["Restarts"]) == (3, "1")
    assert "status 138; requeueing" in job.output() and "saved no new work" in job.output()


def test_bad_input_is_not_requeued(cluster):
    job = cluster.submit("--ntasks=2", script("requeue"), "saved", "absent.tsv", "-o", "result.h5")
    assert (job.finish(), job["Restarts"]) == (2, "0")
    assert job.output().count("sluice: error") == 1


def test_a_crash_is_not_requeued(cluster):
    job = cluster.submit(script("requeue"), "saved", *SOLVE, SLUICE=stand_in("kill -KILL $$"))
    assert (job.finish(), job["Restarts"]) == (137, "0")


def test_the_audit_covers_every_grid(cluster):
    result = solve_directly("--backward")
    job = cluster.submit("--ntasks=4", script("audit"), result, *INPUTS, "--", "--backward")
    assert job.finish() == 0
    assert "the same bits: 1x1 4x1 2x2 1x4." in job.output()
    assert not list(Path().glob("sluice-audit.*"))


def test_the_audit_fails_if_a_grid_differs(cluster):
    program = stand_in(f'[[ $* == *"--graph-shards 2"* ]] && set -- "$@" --backward\n'
                       f'exec "{SLUICE}" "$@"')
    job = cluster.submit(script("audit"), solve_directly(), *INPUTS, SLUICE=program)
    assert job.finish() == 1
    assert "1x2" in job.output() and "gave the same bits" not in job.output()


def test_the_audit_fails_on_an_edited_result(cluster):
    with h5py.File(solve_directly(), "r+") as result:
        result["queries/reached"][0] += 1
    job = cluster.submit(script("audit"), "direct.h5", *INPUTS)
    assert job.finish() == 1
    assert "== Query shards" not in job.output()
