"""The scaling job, submitted to a real SLURM at a tiny size."""
import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from cluster import CPUS, INSTALLED, PATH, wait_for
from scripts import INPUTS, SLUICE, script, solve_directly, stand_in

pytestmark = pytest.mark.skipif(not INSTALLED, reason="SLURM is not installed")

FOLDER = Path("the curves")
TINY = ["--edges", 3000, "--edges-per-rank", 1000, "--query-count", 100, "--turns", 1]


def submit(cluster, options, *words, **variables):
    """With the tests' own Python, which has matplotlib."""
    return cluster.submit(*options, script("scaling"), *TINY, *words,
                          PATH=f"{Path(sys.executable).parent}:{PATH}", **variables)


def sluice_after(commands):
    return stand_in(f'{commands}\nexec "{SLUICE}" "$@"')


def rows(scaling):
    with (FOLDER / "scaling.tsv").open() as file:
        return {int(row["ranks"]): row for row in csv.DictReader(file, delimiter="\t")
                if row["scaling"] == scaling}


def outcomes(scaling):
    return {ranks: row["outcome"] for ranks, row in rows(scaling).items()}


def records(scaling, ranks):
    return [json.loads(path.read_text()) for path in FOLDER.glob(f"{scaling}-{ranks}-*.run.json")]


def best(scaling, ranks):
    return min(records(scaling, ranks), key=lambda record: record["total_seconds"])


def points_drawn(scaling):
    curve = ElementTree.parse(FOLDER / "scaling.svg").find(f".//*[@id='{scaling}']")
    return len(curve.findall(".//{*}use"))


def digest_of(result):
    return json.loads(Path(f"{result}.run.json").read_text())["result_sha256"]


def test_the_table_is_that_of_the_records_up_to_a_rank_on_every_core(cluster):
    job = submit(cluster, [], "--turns", 2, FOLDER)
    assert job.finish() == 0
    for scaling in "strong", "weak":
        assert outcomes(scaling) == {1: "ok", 2: "ok", CPUS: "ok"}
        assert points_drawn(scaling) == 3
        for ranks, row in rows(scaling).items():
            record = best(scaling, ranks)
            assert len(records(scaling, ranks)) == 2
            assert [rank["threads"] for rank in record["ranks"]] == [1] * ranks
            assert row["nodes"] == "1"
            assert row["grid"] == "{query_shards}x{graph_shards}".format(**record["layout"])
            gain = best(scaling, 1)["total_seconds"] / record["total_seconds"]
            gain *= ranks if scaling == "weak" else 1
            phases = [rank["phase_seconds"] for rank in record["ranks"]]
            longest = max(max(each.values()) for each in phases)
            assert longest in [each.get(row["slowest_phase"]) for each in phases]
            for column, value in [("seconds", record["total_seconds"]), ("speed_up", gain),
                                  ("efficiency", gain / ranks), ("slowest_phase_seconds", longest)]:
                assert float(row[column]) == pytest.approx(value, rel=0.01)
            assert int(row["largest_rank_mb"]) == round(
                max(rank["peak_memory_bytes"] for rank in record["ranks"]) / 1e6)
    for scaling, ranks, edges in ("strong", 2, "3000"), ("weak", 1, "1000"), ("weak", 4, "4000"):
        subprocess.run([SLUICE, "generate", "--edges", edges, "--query-count", "100",
                        "--queries", "q.tsv", "-o", "g.tsv"], check=True)
        subprocess.run([SLUICE, "solve", "g.tsv", "--queries", "q.tsv", "-o", "r.h5"], check=True)
        assert rows(scaling)[ranks]["result_sha256"] == digest_of("r.h5")[:12]
    assert (FOLDER / "scaling.tsv").read_text() in job.output()
    assert {path.suffix for path in FOLDER.iterdir()} == {".json", ".tsv", ".svg"}


def test_the_table_of_a_users_graph_needs_no_matplotlib(cluster):
    Path("matplotlib.py").write_text("raise ImportError('not on this node')\n")
    job = submit(cluster, ["--ntasks-per-node=2", "--cpus-per-task=2"], FOLDER, *INPUTS,
                 "--backward", PYTHONPATH=os.getcwd())
    assert job.finish() == 0
    assert outcomes("strong") == outcomes("weak") == {1: "ok", 2: "ok"}
    assert best("strong", 2)["result_sha256"] == digest_of(solve_directly("--backward"))
    assert [rank["threads"] for rank in best("strong", 1)["ranks"]] == [2]
    assert "--plot-only" in job.output() and not (FOLDER / "scaling.svg").exists()
    subprocess.run([sys.executable, script("scaling"), "--plot-only", FOLDER], check=True)
    assert points_drawn("strong") == 2


def test_a_different_result_fails_the_job(cluster):
    program = sluice_after('[[ $SLURM_NTASKS == 2 && $* == *--all* ]] && set -- "$@" --backward')
    assert submit(cluster, ["--ntasks=3"], FOLDER, *INPUTS, SLUICE=program).finish() == 1
    assert outcomes("strong") == {1: "ok", 2: "different result", 3: "ok"}


def test_runs_that_fail_leave_the_figures_of_the_others(cluster):
    program = sluice_after('[[ $SLURM_NTASKS == 2 && $* == *--all* ]] && kill -KILL $$\n'
                           '[[ $SLURM_NTASKS == 1 && $1 == generate ]] && exit 2')
    assert submit(cluster, ["--ntasks=3"], FOLDER, *INPUTS, SLUICE=program).finish() == 137
    assert outcomes("strong") == {1: "ok", 2: "failed with 137", 3: "ok"}
    assert outcomes("weak") == {1: "failed with 2", 2: "ok", 3: "ok"}
    assert rows("strong")[2]["seconds"] == "" and points_drawn("strong") == 2


def test_the_fewest_ranks_that_fit_are_the_base(cluster):
    program = sluice_after('[[ $SLURM_NTASKS == 1 && $1 == solve ]] && set -- "$@" --memory 1M')
    assert submit(cluster, ["--ntasks=2"], FOLDER, SLUICE=program).finish() == 0
    for scaling in "strong", "weak":
        assert outcomes(scaling) == {1: "does not fit", 2: "ok"}
        assert rows(scaling)[2]["speed_up"] == rows(scaling)[2]["efficiency"] == "1"


def test_a_problem_that_fits_nowhere_fails_the_job(cluster):
    assert submit(cluster, ["--ntasks=1"], FOLDER, *INPUTS, "--memory", "1M").finish() == 3
    assert (points_drawn("strong"), points_drawn("weak")) == (0, 1)


def test_a_run_that_hangs_is_stopped(cluster):
    job = submit(cluster, ["--ntasks=1"], "--limit-seconds", 1, FOLDER, *INPUTS,
                 SLUICE=stand_in("exec sleep 1000"))
    assert job.finish() == 124
    assert outcomes("strong") == outcomes("weak") == {1: "timed out"}


def test_a_job_that_is_cancelled_leaves_its_table(cluster):
    program = sluice_after("[[ $1 == generate ]] && touch started && exec sleep 1000")
    submit(cluster, ["--ntasks=1"], FOLDER, *INPUTS, SLUICE=program)
    wait_for(Path("started").exists, "the weak runs")
    cluster.cancel_all()
    assert outcomes("strong") == {1: "ok"}
    assert not list(FOLDER.glob("scratch.*"))


@pytest.mark.parametrize("words", [["."], [FOLDER, "--turns", 2]])
def test_an_old_folder_or_a_misplaced_flag_is_refused(cluster, words):
    job = submit(cluster, [], *words)
    assert job.finish() == 2
    assert "Fix:" in job.output() and "==" not in job.output()
