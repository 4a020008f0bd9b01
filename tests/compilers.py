"""GCC and Clang give the same bits at -O0 and at -O3 -march=native, and fast math is refused.

    /usr/bin/python3 tests/compilers.py [BUILD]

BUILD is a build folder of the openmp preset. Four whole builds would take too long, so each
variant recompiles only the sources that do arithmetic on weights, and links them ahead of the rest.
"""
import concurrent.futures
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
BUILD = Path(sys.argv[1] if len(sys.argv) > 1 else REPOSITORY / "build").resolve()
VARIANTS = [[compiler, *flags] for compiler in ("g++", "clang++")
            for flags in (["-O0"], ["-O3", "-march=native"])]
KERNELS = "chunk_packets", "lockstep_sums", "scores", "workers"
ARITHMETIC = re.compile(rf"/src/(reduce/.*|kernels/(?:{'|'.join(KERNELS)})|io/text/number"
                        r"|verify/audit/plain_sum)\.cpp$")
# Some released files are opened on three ranks, perhaps on a small machine and as root.
ENVIRONMENT = {**os.environ, "CCACHE_BASEDIR": str(REPOSITORY), "OMPI_ALLOW_RUN_AS_ROOT": "1",
               "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1", "OMPI_MCA_rmaps_base_oversubscribe": "1",
               "OMPI_MCA_mpi_yield_when_idle": "1", "OMP_WAIT_POLICY": "passive"}


def run(*words, cwd=BUILD, **variables):
    subprocess.run([str(word) for word in words], cwd=cwd, env={**ENVIRONMENT, **variables},
                   check=True)


def flags_of(entry):
    """Those of the build's own command, without its compiler, optimisation and files."""
    words = shlex.split(entry["command"])
    first = next(place for place, word in enumerate(words) if word.startswith("-"))
    return [word for word in words[first:words.index("-o")] if not word.startswith("-O")]


def link_inputs():
    commands = subprocess.check_output(["ninja", "-t", "commands", "-s", "sluice"], cwd=BUILD)
    words = shlex.split(commands.decode().split("&&")[1])[1:]
    del words[words.index("-o"):words.index("-o") + 2]
    return words


def build(variant, sources):
    folder = BUILD / "compilers" / "".join(variant[:2])
    folder.mkdir(parents=True, exist_ok=True)

    def compile_one(entry):
        output = folder / (ARITHMETIC.search(entry["file"])[1].replace("/", "-") + ".o")
        run("ccache", *variant, *flags_of(entry), "-c", entry["file"], "-o", output)
        return output

    with concurrent.futures.ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count()))) as pool:
        objects = list(pool.map(compile_one, sources))
    # The linker takes a library's member only for a symbol that is still missing.
    run(variant[0], *objects, *link_inputs(), "-o", folder / "sluice")
    return folder / "sluice"


def solve_generated(program, scratch):
    """Large enough for whole vectors, tiles and chunks. Returns each result's bytes."""
    results = []
    for method in "kahan", "double-double", "exact":
        run(program, "solve", "graph.tsv", "--queries", "queries.tsv", "--weights", "weights.tsv",
            "--sum", method, "--chunk", 300, "-q", "-o", "result.h5", cwd=scratch)
        results.append((scratch / "result.h5").read_bytes())
    return results


def expect_refusal(*words):
    done = subprocess.run([str(word) for word in words], cwd=BUILD, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode == 0 or "Fast math changes" not in done.stdout:
        sys.exit(f"Fast math was not refused: {shlex.join(done.args)}\n{done.stdout[-2000:]}")


def check_refusals(sources, scratch):
    for number, setting in enumerate(["CMAKE_CXX_FLAGS=-O2 -ffast-math",
                                      "CMAKE_CXX_FLAGS_RELEASE=-Ofast",
                                      "CMAKE_EXE_LINKER_FLAGS=-funsafe-math-optimizations"]):
        expect_refusal("cmake", "-S", REPOSITORY, "-B", scratch / str(number), f"-D{setting}")
    for name in KERNELS:
        [entry] = (entry for entry in sources if entry["file"].endswith(f"/kernels/{name}.cpp"))
        for compiler, flag in ("g++", "-Ofast"), ("clang++", "-ffast-math"):
            expect_refusal(compiler, flag, *flags_of(entry), "-E", "-o", os.devnull, entry["file"])
    print("Fast math is refused.")


def main(scratch):
    run("ninja", "sluice")  # the objects that are kept must match the sources
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    sources = [entry for entry in entries if ARITHMETIC.search(entry["file"])]
    run(BUILD / "sluice", "generate", "--edges", 5000, "-o", "graph.tsv", "-q",
        "--weights", "weights.tsv", "--queries", "queries.tsv", "--query-count", 1100, cwd=scratch)
    expected = solve_generated(BUILD / "sluice", scratch)
    for variant in VARIANTS:
        print(f"{' '.join(variant)}: {len(sources)} sources", flush=True)
        program = build(variant, sources)
        if solve_generated(program, scratch) != expected:
            sys.exit(f"{program} gives other bytes than {BUILD / 'sluice'}.")
        run(sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider",
            "-k", "not script", REPOSITORY / "tests/cli/test_released.py", SLUICE=str(program))
    check_refusals(sources, scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
