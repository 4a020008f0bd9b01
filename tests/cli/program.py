"""Runs the program that $SLUICE names, as a user would, and reads what it wrote."""
import os
import re
import subprocess
from pathlib import Path

import h5py

SLUICE = os.path.abspath(os.environ["SLUICE"])
REPOSITORY = Path(__file__).resolve().parents[2]


def command(*arguments, ranks=1, rank_wrapper=()):
    launcher = [os.environ.get("MPIEXEC", "mpiexec"), "-n", ranks] if ranks > 1 else []
    return [str(word) for word in [*launcher, *rank_wrapper, SLUICE, *arguments]]


def run(*arguments, ranks=1, wrapper=(), rank_wrapper=(), **options):
    # After a rank fails, Open MPI would wait seconds for ranks that have already ended.
    environment = {**os.environ, "OMPI_MCA_odls_base_sigkill_timeout": "0"}
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
               "env": environment, **options}
    words = [*wrapper, *command(*arguments, ranks=ranks, rank_wrapper=rank_wrapper)]
    return subprocess.run(words, encoding="utf-8",
                          errors="surrogateescape", timeout=120, **options)


def succeed(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done


def solve(*arguments, output="result.h5", **options):
    succeed("solve", *arguments, "-o", output, **options)
    return Path(output)


def assert_fault(done, code, words):
    """The run ended with `code` and exactly one message, which has `words` and a fix."""
    assert done.returncode == code, done.stderr
    messages = re.findall(r"^sluice: error: (.*)\nFix: .+\.$", done.stderr, re.MULTILINE)
    assert len(messages) == done.stderr.count("sluice: error") == 1, done.stderr
    assert words in messages[0]
    assert "HDF5-DIAG" not in done.stderr
    assert not done.stdout


def write(name, rows):
    Path(name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), "utf-8")
    return name


def strings(dataset):
    return list(dataset.asstr()[:])


def queries_of(path):
    """Each query of a result, read with h5py, in the shape that `show --format json` has."""
    with h5py.File(path) as result:
        queries = [{"name": name, "reached": int(count)} for name, count in
                   zip(strings(result["queries/name"]), result["queries/reached"][:])]
        if "channels" in result:
            for query, scores in zip(queries, result["queries/score"][:].tolist()):
                query["scores"] = scores
        for key, group, column in ("sinks", "hits", "sink"), ("vertices", "sets", "vertex"):
            if group not in result:
                continue
            names = strings(result[key]["name"])
            offsets, entries = result[group]["offsets"][:], result[group][column][:]
            for query, begin, end in zip(queries, offsets, offsets[1:]):
                query[key] = [names[entry] for entry in entries[begin:end]]
    return queries
