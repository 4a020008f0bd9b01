"""Runs of `sluice solve` that are measured from outside, so that any release is measured alike."""
import json
import os
from dataclasses import dataclass
from pathlib import Path

from .bench import Bench, Command
from .inputs import Problem
from .report import Quantity, Samples, megabytes


@dataclass
class Measured:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    result_sha256: str
    phase_seconds: dict[str, float]


def cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def measure(bench: Bench, sluice: Path, problem: Problem, result: Path, threads: int = 2,
            wrapper: Command = ()) -> Measured:
    """The run gets one core for each thread, so that no helping thread finds a further one."""
    usage = bench.work / "usage.txt"
    # A child of this process would inherit its peak memory, and a child of `time` does not.
    done = bench.run(["time", "--output", usage, "--format", "%U %S %M", *wrapper,
                      "taskset", "--cpu-list", ",".join(map(str, cores()[:threads])),
                      sluice, "solve", *problem.arguments(), "--threads", threads, "--quiet",
                      "-o", result])
    user, system, kibibytes = usage.read_text().split()
    record = json.loads(Path(f"{result}.run.json").read_text())
    return Measured(done.seconds, float(user) + float(system), 1024 * int(kibibytes),
                    record["result_sha256"], record["phase_seconds"])


def seconds_of(runs: list[Measured]) -> Samples:
    return Samples([run.seconds for run in runs], "s")


def peak_of(runs: list[Measured]) -> Quantity:
    return megabytes(max(run.peak_bytes for run in runs))
