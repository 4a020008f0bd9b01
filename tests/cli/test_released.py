"""Files that a release wrote, which every later one must open and reproduce."""
import csv
import hashlib
import json
import re
import subprocess
import sys

import h5py
import pytest

from edits import editing
from program import REPOSITORY, queries_of, solve, succeed

RELEASED = REPOSITORY / "tests" / "released"
with open(RELEASED / "results.tsv") as table:
    CASES = list(csv.DictReader(table, delimiter="\t"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["result"])


def inputs_of(case):
    """The flags for all of the files that lie beside the result, but the graph."""
    files = sorted((RELEASED / case["result"]).parent.glob("*.tsv"))
    return [word for file in files if file.stem != "graph" for word in (f"--{file.stem}", file)]


def test_no_file_has_changed():
    listed = dict(line.split()[::-1] for line in (RELEASED / "SHA256SUMS").read_text().splitlines())
    assert listed == {str(file.relative_to(RELEASED)): hashlib.sha256(file.read_bytes()).hexdigest()
                      for file in RELEASED.glob("*/*")}


@each_case
def test_it_opens_and_passes_an_audit(case):
    result = RELEASED / case["result"]
    shown = json.loads(succeed("show", result, "--format", "json").stdout)
    assert (shown["result_sha256"], shown["queries"]) == (case["result_sha256"], queries_of(result))
    succeed("audit", result, result.with_name("graph.h5"), *inputs_of(case))


@each_case
@pytest.mark.parametrize("graph", ["graph.tsv", "graph.h5"])
def test_it_is_reproduced(case, graph):
    result = RELEASED / case["result"]
    again = solve(result.with_name(graph), *inputs_of(case), *case["options"].split())
    with h5py.File(again) as new, h5py.File(result) as old:
        assert new.attrs["result_sha256"] == case["result_sha256"]
        for name in filter(lambda name: name.endswith("_sha256"), old.attrs):
            assert new.attrs[name] == old.attrs[name]


def run_the_manuals_script(result, weights):
    page = (REPOSITORY / "docs" / "reproducibility.md").read_text("utf-8")
    [script] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    return subprocess.run([sys.executable, "-c", script, result, weights], text=True,
                          stdout=subprocess.PIPE)


@each_case
def test_the_manuals_script(case):
    result = RELEASED / case["result"]
    done = run_the_manuals_script(result, result.with_name("weights.tsv"))
    digest, score = done.stdout.split()
    assert (done.returncode, digest) == (0, case["result_sha256"])
    assert float(score) == queries_of(result)[0]["scores"][0] != 0


def test_the_manuals_script_refuses_a_wrong_score(tmp_path):
    result, copy = RELEASED / CASES[0]["result"], tmp_path / "copy.h5"
    copy.write_bytes(result.read_bytes())
    with editing(copy) as edited:
        edited["queries/score"][0, 0] *= 2
    done = run_the_manuals_script(copy, result.with_name("weights.tsv"))
    assert done.returncode == 1 and done.stdout
