"""When MPI starts, and how many threads a rank takes."""
import json
import os
import subprocess
from pathlib import Path

import pytest

from program import SLUICE, run, solve, succeed, write

MPIEXEC = os.environ.get("MPIEXEC", "mpiexec")
CORES = len(os.sched_getaffinity(0))
several_cores = pytest.mark.skipif(CORES < 2, reason="there is only one core")
NO_PLUG_IN = {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": "0"}


@pytest.fixture(autouse=True)
def graph(in_empty_folder):
    write("g.tsv", [("a", "b")])


def with_only(**variables):
    return {**{k: v for k, v in os.environ.items() if not k.startswith("OMP_")}, **variables}


def threads_with(**variables):
    solve("g.tsv", "--all", env=with_only(**variables))
    return json.loads(Path("result.h5.run.json").read_text())["ranks"][0]["threads"]


def in_shell(ranks, commands):
    return subprocess.run([MPIEXEC, "-n", str(ranks), "bash", "-ec", commands, SLUICE], text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True).stdout


def test_one_rank_can_run_many_commands():
    assert in_shell(1, "$0 --version; $0 solve g.tsv --all -o a.h5; $0 solve g.tsv --all -o b.h5;"
                       "$0 diff a.h5 b.h5").count("Solved") == 2


def test_commands_that_need_no_ranks_run_once_around_one_that_does():
    solve("g.tsv", "--all")
    output = in_shell(3, "$0 --version; $0 solve --help; $0 show result.h5;"
                         "$0 solve g.tsv --all -o a.h5; $0 diff a.h5 result.h5;"
                         "$0 audit a.h5 --integrity-only")
    assert output.count("revision") == output.count("Usage") == output.count("on 3 ranks") == 1


def test_independent_tasks_each_do_their_own_job():
    in_shell(2, "SLUICE_ALONE=1 $0 solve g.tsv --all -o $OMPI_COMM_WORLD_RANK$PMI_RANK.h5")
    assert Path("0.h5").read_bytes() == Path("1.h5").read_bytes()


@pytest.mark.parametrize("variables, warns", [
    (NO_PLUG_IN, True), ({"PMI_RANK": "0", "PMI_SIZE": "2"}, True),
    ({**NO_PLUG_IN, "SLUICE_ALONE": "1"}, False), ({**NO_PLUG_IN, "SLURM_PROCID": "1"}, False),
    ({**NO_PLUG_IN, "SLURM_STEP_NUM_TASKS": "1"}, False),
    ({"SLURM_NTASKS": "2", "SLURM_PROCID": "0"}, False)])
def test_tasks_that_mpi_did_not_join_have_a_warning(variables, warns):
    done = succeed("solve", "g.tsv", "--all", "-o", "r.h5", env={**os.environ, **variables})
    assert ("2 tasks were started" in done.stderr, "\nFix: " in done.stderr) == (warns, warns)
    assert Path("r.h5").exists()


@several_cores
@pytest.mark.parametrize("places", [{}, {"OMP_PLACES": "threads"}])
def test_binding_threads_leaves_their_number_alone(places):
    assert threads_with(OMP_PROC_BIND="true", **places) == threads_with() > 1


@several_cores
@pytest.mark.parametrize("slurm, cores", [
    ({}, CORES), ({"SLURM_JOB_ID": "5", "SLURM_CPUS_ON_NODE": str(CORES)}, CORES),
    ({"SLURM_JOB_ID": "5", "SLURM_CPUS_ON_NODE": "1"}, 1)])
def test_more_threads_widen_the_binding_only_within_a_slurm_job(slurm, cores):
    os.mkfifo("pipe")
    launcher = {"OMPI_COMM_WORLD_RANK": "0", "OMPI_COMM_WORLD_SIZE": "1"}
    one_core = {min(os.sched_getaffinity(0))}
    with subprocess.Popen([SLUICE, "solve", "pipe", "--all", "--threads", "2", "-o", "r.h5"],
                          env=with_only(**launcher, **slurm),
                          preexec_fn=lambda: os.sched_setaffinity(0, one_core)) as process:
        with open("pipe", "w") as pipe:  # by now it has claimed its cores
            assert len(os.sched_getaffinity(process.pid)) == cores
            pipe.write("a b\n")
    assert process.returncode == 0


def test_a_usage_error_is_reported_once():
    done = run("show", "--nonsense", ranks=3)
    assert (done.returncode, done.stderr.count("sluice: error")) == (2, 1)
