"""The clock and the memory watch of the suite `ranks`, on jobs whose figures are known."""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from driver.bench import OPEN_MPI
from driver.shared_memory import MemoryWatch
from psutil import Process

CLOCK = os.environ["SLUICE_CLOCK"]
STEP = 0.05  # seconds of processor time
# No rank waits for another in these.
LOCAL_CALLS = {"MPI_Comm_free", "MPI_Comm_rank", "MPI_Comm_size", "MPI_Error_string",
               "MPI_Finalized", "MPI_Get_count", "MPI_Get_library_version"}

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


def report_of(job: str, folder: Path) -> Any:
    report = folder / "clock.json"
    subprocess.run([os.environ["SLUICE_MPIEXEC"], "-n", "3", "env", f"LD_PRELOAD={CLOCK}",
                    f"SLUICE_CLOCK_REPORT={report}", os.environ["SLUICE_KNOWN_JOBS"], job,
                    str(STEP)], env=OPEN_MPI | dict(os.environ), check=True)
    return json.loads(report.read_text())


def assert_steps(seconds: float, steps: int) -> None:
    """A wait that is missed or made up costs a whole step."""
    assert steps - 0.5 < seconds / STEP < steps + 0.75


def mpi_calls(program: str, kind: str) -> set[str]:
    symbols = subprocess.check_output(["nm", "--dynamic", kind, program], text=True)
    return set(re.findall(r" (MPI_[A-Z][a-z_]+)$", symbols, re.MULTILINE))


def test_the_clock_follows_the_critical_path(tmp_path: Path) -> None:
    for job, path, work in [("side by side", 3, 6), ("relay", 3, 3), ("early message", 2, 4),
                            ("collectives", 7, 7), ("groups", 4, 7), ("idle", 1, 3)]:
        report = report_of(job, tmp_path)
        print(job, report)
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
