"""Runs and times programs."""
import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Command = Sequence[str | int | Path]
Run = TypeVar("Run")

# Memory is measured on more ranks than a small machine has cores, perhaps in a container as root.
OPEN_MPI = {"OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}


class Failure(Exception):
    """The benchmark cannot go on."""


class WrongAnswer(Failure):
    """Two runs that should agree do not."""


@dataclass
class Finished:
    seconds: float
    output: str
    errors: str


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.sluice: Path = options.sluice.absolute()
        self.baseline: Path = options.baseline.absolute()
        self.work: Path = options.work
        self.made: set[Path] = set()
        self.started = time.perf_counter()
        for program in self.sluice, self.baseline, self.program("baseline"):
            if not program.is_file():
                raise Failure(f"there is no {program}; build with -DSLUICE_BUILD_TESTS=ON, and "
                              "give that folder as --build")
        self.work.mkdir(parents=True, exist_ok=True)

    def program(self, name: str) -> Path:
        """One of the programs of this folder. The build may lack the optional ones."""
        return Path(self.options.build, "perf", name).absolute()

    def graph(self, name: str) -> Path:
        return Path(self.options.graphs, f"{name}.vfg")

    def note(self, text: str) -> None:
        print(f"[{time.perf_counter() - self.started:4.0f} s] {text}", file=sys.stderr, flush=True)

    def run(self, command: Command, ranks: int = 1) -> Finished:
        """One rank runs with no launcher."""
        launcher = [*self.options.launcher, "-n", ranks] if ranks > 1 else []
        words = [str(word) for word in [*launcher, *command]]
        start = time.perf_counter()
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              env=OPEN_MPI | dict(os.environ))
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise Failure(f"{shlex.join(words)} ended with {done.returncode}:\n{done.stderr}")
        return Finished(seconds, done.stdout, done.stderr)

    def repeat(self, once: Callable[[], Run]) -> list[Run]:
        """The runs that count. A cold start is a small part of a case too long to run thrice."""
        deadline = time.perf_counter() + self.options.case_seconds
        runs = [once()]
        while len(runs) <= self.options.repetitions and time.perf_counter() < deadline:
            runs.append(once())
        return runs[1:] if len(runs) > min(2, self.options.repetitions) else runs

    def cached(self, name: str, make: Callable[[Path], object]) -> Path:
        """A file of the work folder. `make` must write it whole or not at all."""
        path = self.work / name
        if not path.exists() or (self.options.fresh and path not in self.made):
            self.note(f"making {name}")
            make(path)
            self.made.add(path)
        return path
