"""Each fault gives one message and its exit code, and leaves the folder as it was."""
import os
import resource
import subprocess
from pathlib import Path

import pytest

from problems import Problem
from program import assert_fault, run, solve, write

pytestmark = pytest.mark.parametrize("ranks", [1, 3])


def folder_content():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def inputs_and_earlier_result(in_empty_folder):
    write("g.tsv", [("a", "b"), ("b", "c")])
    write("bad.tsv", [("a", "b", "flow"), ("b", "c", "teleport")])
    write("stranger.tsv", [("a",), ("zebra",)])
    write("twice.tsv", [("a", 1), ("a", 2)])
    write("huge.tsv", [("a", 1e308), ("b", 1e308)])
    write("empty.tsv", [])
    write("in.run.json", [("a",)])
    os.symlink("g.tsv", "soft")
    os.link("g.tsv", "hard")
    os.mkdir("folder.run.json")
    os.mkfifo("pipe")
    solve("g.tsv", "--all", "--threads", 1, output="r.h5")


def assert_harmless_fault(arguments, code, words, **options):
    before = folder_content()
    assert_fault(run(*arguments, **options), code, words)
    assert folder_content() == before


@pytest.mark.parametrize("line, words", [
    ("", "no command"),
    ("slove g.tsv", "'slove'"),
    ("solve g.tsv --all", "--output is required"),
    ("solve g.tsv --all --ouptut r.h5", "'--ouptut'"),
    ("solve g.tsv -o --all", "cannot be '--all'"),
    ("solve g.tsv --all -o r.h5 --matching best", "--matching cannot be 'best'"),
    ("solve g.tsv --all -o r.h5 --chunk 0", "--chunk cannot be '0'"),
    ("solve g.tsv --all -o r.h5 --threads 2x", "--threads cannot be '2x'"),
    ("solve g.tsv --all -o r.h5 --graph-shards 2", "shards"),
    ("solve g.tsv --all -o r.h5 --queries g.tsv", "--all and --queries"),
    ("show r.h5 --top 3 --format tsv", "--top"),
    ("solve g.tsv -o r.h5", "no queries"),
    ("solve g.tsv -o r.h5 --queries empty.tsv", "empty.tsv"),
    ("solve absent\x1b.tsv --all -o r.h5", "absent\\x1b.tsv: No such file"),
    ("solve bad.tsv --all -o r.h5", "teleport"),
    ("solve g.tsv --all -o r.h5 --sinks stranger.tsv", "zebra"),
    ("solve g.tsv --all -o r.h5 --weights twice.tsv", "twice.tsv"),
    ("solve g.tsv --all -o r.h5 --weights huge.tsv", "overflows"),
    # With a bad graph, these show that the fault is found before anything is read.
    ("solve bad.tsv --all -o r.h5 --barriers absent.tsv", "absent.tsv"),
    ("solve bad.tsv --all -o absent/r.h5", "cannot write absent/r.h5"),
    ("solve bad.tsv --all -o folder", "folder.run.json: it is a folder"),
    ("solve bad.tsv --all -o -", "standard output"),
    ("solve bad.tsv --all -o pipe", "not a regular file"),
    ("solve bad.tsv --all -o ./bad.tsv", "would replace the input"),
    ("solve bad.tsv --all -o soft --sinks g.tsv", "would replace the input"),
    ("solve bad.tsv --all -o hard --weights soft", "would replace the input"),
    ("solve bad.tsv -o in --queries in.run.json", "would replace the input"),
])
def test_bad_usage_or_input(line, words, ranks):
    assert_harmless_fault(line.split(), 2, words, ranks=ranks)


@pytest.mark.parametrize("protected", [".", "r.h5", "r.h5.run.json"])
def test_no_permission(protected, ranks):
    # Root ignores permissions until it gives up this capability.
    wrapper = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if subprocess.run([*wrapper, "true"]).returncode != 0:
        pytest.skip("root cannot give up its privileges here")
    os.chmod(protected, 0o555)
    assert_harmless_fault("solve bad.tsv --all -o r.h5".split(), 2, "Permission denied",
                          ranks=ranks, wrapper=wrapper)


def test_limit_on_file_size(ranks):
    def limit():  # high enough for MPI's own files
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 ** 25, 2 ** 25))

    chain = write("chain.tsv", [(vertex, vertex + 1) for vertex in range(4500)])
    assert_harmless_fault(["solve", chain, "--all", "--sets", "-o", "r.h5"], 3, "File too large",
                          ranks=ranks, preexec_fn=limit)


# Mounts a small disk that only this command sees, with the earlier result on it. Afterwards all
# that is on the disk takes that result's place.
ON_SMALL_DISK = ["unshare", "--map-root-user", "--mount", "sh", "-c", """
    mount -t tmpfs -o size=256k tmpfs disk && mv r.h5 r.h5.run.json disk || exit 99
    "$@"; status=$?
    mv disk/* . && exit $status""", "sh"]


@pytest.mark.parametrize("cause, words", [("sets", "needs at least"), ("names", "No space left")])
def test_full_disk(cause, words, ranks):
    os.mkdir("disk")
    if subprocess.run([*ON_SMALL_DISK, "true"]).returncode != 0:
        pytest.skip("cannot mount a tmpfs in a private namespace here")
    arguments = Problem(1000).write() + ["--sets"] if cause == "sets" else [
        write("long.tsv", [("x" * 1000 + str(vertex), "y") for vertex in range(500)])]
    assert_harmless_fault(["solve", *arguments, "--all", "-o", "disk/r.h5"], 3, words, ranks=ranks,
                          wrapper=ON_SMALL_DISK)
