"""The scripts of jobs/slurm, and what the tests give them."""
import os
import subprocess
from pathlib import Path

SLUICE = os.environ["SLUICE"]
REPOSITORY = Path(__file__).resolve().parents[2]
LOGIN = REPOSITORY / "inputs/login"
INPUTS = ["a graph.tsv", "--all", "--weights", LOGIN / "weights.tsv"]


def script(name):
    [path] = (REPOSITORY / "jobs/slurm").glob(f"{name}.*")
    return path


def stand_in(commands):
    """A program to start in place of Sluice."""
    path = Path("stand-in.sh").resolve()
    path.write_text(f"#!/bin/bash\n{commands}\n")
    path.chmod(0o755)
    return str(path)


def solve_directly(*options):
    subprocess.run([SLUICE, "solve", *INPUTS, *options, "-o", "direct.h5"], check=True)
    return Path("direct.h5")
