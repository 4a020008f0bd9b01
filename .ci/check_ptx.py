"""Reads the PTX that a CUDA build has kept, and fails on two kinds of instruction.

A fused multiply-add rounds once where docs/sums.md rounds twice. A compare-and-swap that Sluice did
not ask for is a loop that Kokkos has put in place of a native atomic operation.
"""
import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ARCHITECTURE = "sm_90"
MARK = "sluice_found"  # see replace() in src/support/atomics.hpp
FUNCTION = re.compile(r"\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)")
FAULTS = {"a fused multiply-add": re.compile(r"\b(?:fma|mad)(?:\.\w+)*\.f64\b"),
          "a compare-and-swap loop": re.compile(rf"\batom(?:\.\w+)*\.cas(?:\.\w+)*\s+(?!{MARK})\S")}
# Kokkos starts each team kernel with a lock on its scratch memory, which is no such loop.
SCRATCH_LOCK = re.compile(r"(cuda_lock_arraysE\+8\];(?:\n\t(?!atom).*){0,5}\n\t)atom\.cas\.b32")
# Without these, the files are not those of the solver's kernels, and passing would prove nothing.
EXPECTED = {"sum of doubles": re.compile(r"\badd(?:\.rn)?\.f64\b"),
            "native 64-bit OR": re.compile(r"\b(?:atom|red)(?:\.\w+)*\.or(?:\.\w+)*\.b64\b"),
            "marked compare-and-swap": re.compile(MARK)}


def faults_in(text: str) -> Iterator[str]:
    if not re.search(rf"^\.target {ARCHITECTURE}\b", text, re.MULTILINE):
        yield f"it is not for {ARCHITECTURE}"
    function = ""
    for number, line in enumerate(SCRATCH_LOCK.sub(r"\1", text).splitlines(), 1):
        if named := FUNCTION.search(line):
            function = named.group(1)
        for fault, pattern in FAULTS.items():
            if pattern.search(line):
                yield f"line {number} has {fault}, in {function}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder ptx of the build")
    texts = {path: path.read_text() for path in sorted(parser.parse_args().folder.rglob("*.ptx"))}
    faults = [f"{path}: {fault}" for path, text in texts.items() for fault in faults_in(text)]
    faults += [f"no file has a {name}" for name, pattern in EXPECTED.items()
               if not any(pattern.search(text) for text in texts.values())]
    print("\n".join(faults) or f"Read {len(texts)} PTX files, and found no fault.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
