"""Runs clang-tidy on every file of a finished Ninja build: tidy.py BUILD_FOLDER

A file that has passed is checked again only when it, a header that it reads, its flags or the
checks change.
"""
import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSED = Path.home() / ".cache/sluice/tidy"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def files_read(build: Path) -> dict[Path, list[Path]]:
    """What the compiler read for each source file, starting with the source file."""
    found = {}
    for record in output_of("ninja", "-C", str(build), "-t", "deps").strip().split("\n\n"):
        paths = [Path(os.path.normpath(build / line.strip())) for line in record.splitlines()[1:]]
        found[paths[0]] = paths
    return found


def main(build: Path) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    checks = output_of("clang-tidy", "--version") + (ROOT / ".clang-tidy").read_text()
    reads = files_read(build)

    def passes(unit: dict[str, str]) -> bool:
        key = hashlib.sha256((checks + unit["command"].replace(str(ROOT), "")).encode())
        for path in reads[Path(unit["file"])]:
            key.update(digest_of(path))
        stamp = PASSED / key.hexdigest()
        if stamp.exists():
            return True
        done = subprocess.run(["clang-tidy", "-p", str(build), "--quiet", unit["file"]],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode == 0:
            stamp.touch()
        else:
            print(done.stdout, flush=True)
        return done.returncode == 0

    units = json.loads((build / "compile_commands.json").read_text())
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, units)).count(False)
    print(f"clang-tidy found faults in {failures} of {len(units)} files.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
