"""The clock, memory watch and checks of the suite `ranks`, on jobs whose figures are known."""
import json
import os
import re
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import pytest
from driver.bench import OPEN_MPI
from driver.jobs import job
from driver.ranks import Case, Clocked, target_rows
from driver.shared_memory import MemoryWatch
from psutil import Process

CLOCK = os.environ["SLUICE_CLOCK"]
STEP = 0.05  # seconds of processor time
# No rank waits for another in these.
LOCAL_CALLS = {"MPI_Comm_create_keyval", "MPI_Comm_free", "MPI_Comm_get_attr", "MPI_Comm_rank",
               "MPI_Comm_set_attr", "MPI_Comm_size", "MPI_Error_string", "MPI_Finalized",
               "MPI_Get_count", "MPI_Get_library_version"}

# Three processes share one block, and each has a block of its own. Each then writes one byte.
HOLD_BLOCKS = """
import mmap, os, sys
size = int(sys.argv[1])
shared = mmap.mmap(-1, size)
if os.fork():
    os.fork()
own = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
for place in range(0, size, mmap.PAGESIZE):
    shared[place] = own[place] = 1
os.write(1, b".")
os.read(0, 1)
"""


def report_of(name: str, folder: Path) -> Any:
    report = folder / "clock.json"
    subprocess.run([os.environ["SLUICE_MPIEXEC"], "-n", "3", "env", f"LD_PRELOAD={CLOCK}",
                    f"SLUICE_CLOCK_REPORT={report}", os.environ["SLUICE_KNOWN_JOBS"], name,
                    str(STEP)], env=OPEN_MPI | dict(os.environ), check=True)
    return json.loads(report.read_text())


def assert_steps(seconds: float, steps: int) -> None:
    """A wait that is missed or made up costs a whole step."""
    assert steps - 0.5 < seconds / STEP < steps + 0.75


def mpi_calls(program: str, kind: str) -> set[str]:
    symbols = subprocess.check_output(["nm", "--dynamic", kind, program], text=True)
    return set(re.findall(r" (MPI_[A-Z][a-z_]+)$", symbols, re.MULTILINE))


def test_the_clock_follows_the_critical_path(tmp_path: Path) -> None:
    for name, path, work in [("side by side", 3, 6), ("relay", 3, 3), ("early message", 2, 4),
                             ("collectives", 7, 7), ("groups", 4, 7), ("idle", 1, 3)]:
        report = report_of(name, tmp_path)
        print(name, report)
        assert_steps(report["seconds"], path)
        assert_steps(report["work"], work)


def test_the_phases_share_out_the_time(tmp_path: Path) -> None:
    report = report_of("phases", tmp_path)
    for phase, steps in ("outer", 2), ("inner", 3), ("other", 1):
        assert_steps(report["phases"][phase], steps)
    assert sum(report["phases"].values()) == pytest.approx(report["seconds"])
    assert report["collectives"] == 2  # with MPI_Finalize


def test_the_clock_takes_every_call_in_which_sluice_can_wait() -> None:
    called = mpi_calls(os.environ["SLUICE"], "--undefined-only")
    assert "MPI_Allreduce" in called
    assert called - mpi_calls(CLOCK, "--defined-only") - LOCAL_CALLS == set()


def test_the_watch_counts_a_shared_page_once() -> None:
    block = 64 << 20
    watch = MemoryWatch(Path(sys.executable))
    with subprocess.Popen([sys.executable, "-c", HOLD_BLOCKS, str(block)], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holders:
        assert holders.stdout and holders.stdout.read(3) == b"..."
        watch.sample(Process())
    assert watch.most_processes == 3
    assert 4 <= watch.peak_bytes / block < 4.75


def test_targets_are_judged_only_at_their_own_sizes() -> None:
    one = Case(1, [Clocked(14, 14, 0, {}, {}), Clocked(12, 12, 0, {}, {})], peak_bytes=100)
    many = Case(16, [Clocked(2, 18, 0, {}, {}), Clocked(3, 30, 0, {}, {})], peak_bytes=201)

    def verdicts(name: str, queries: int = 65_536, edges: int = 5_000_000) -> list[str]:
        rows = target_rows(Namespace(queries=queries, rank_edges=edges), job(name), many, one)
        return [f"{row['measured']} {row['met']}" for row in rows]

    assert verdicts("gcc", queries=9) == ["6.00 no", "1.50 yes", "2.01 no"]
    assert verdicts("dense:queries") == ["6.00 yes", "1.50 yes", "2.01 no"]
    assert verdicts("psql") == verdicts("gcc:queries", queries=9) == []
    assert verdicts("dense:queries", edges=9) == []


def test_other_bytes_on_more_ranks_are_a_wrong_answer(tmp_path: Path) -> None:
    launcher = tmp_path / "launcher.sh"
    launcher.write_text('[ "$2" = 1 ] || set -- "$@" --backward\nexec "$SLUICE_MPIEXEC" "$@"\n')
    done = subprocess.run(
        [sys.executable, "-B", str(Path(__file__).with_name("run.py")), "ranks", "--ranks=2",
         "--rank-jobs=dense", "--rank-edges=500", f"--work={tmp_path}", f"--launcher=sh {launcher}",
         f"--build={Path(CLOCK).parents[1]}", f"--sluice={os.environ['SLUICE']}"],
        capture_output=True, text=True)
    assert done.returncode == 1 and "2 ranks gave other bytes" in done.stderr
