#!/usr/bin/env python3
# Measures strong and weak scaling on 1, 2, 4... ranks, and ends in a table and a plot in FOLDER.
#   sbatch --nodes 4 [--ntasks-per-node 32] scaling.py [sizes] FOLDER [GRAPH [solve's flags]]
# SLUICE names the program if it is not on the PATH, and SLURM_MPI_TYPE the site's MPI plug-in.
# It is one file because sbatch runs a copy of it, and keeps to Python 3.6, which many sites have.
#SBATCH --job-name=sluice-scaling
#SBATCH --time=02:00:00
#SBATCH --exclusive
#SBATCH --no-requeue
import argparse
import csv
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, List

DIFFERENCE, OUT_OF_RESOURCE, TIMED_OUT = 1, 3, 124
COLUMNS = ["scaling", "ranks", "nodes", "grid", "seconds", "speed_up", "efficiency",
           "slowest_phase", "slowest_phase_seconds", "largest_rank_mb", "result_sha256", "outcome"]


class Case:
    """The runs of one problem on one number of ranks."""

    def __init__(self, scaling: str, ranks: int) -> None:
        self.scaling, self.ranks = scaling, ranks
        self.size = ranks if scaling == "weak" else 1
        self.records: List[Dict[str, Any]] = []
        self.status = 0

    def best(self) -> Dict[str, Any]:
        return min(self.records, key=lambda record: float(record["total_seconds"]))

    def rate(self) -> float:
        return self.size / float(self.best()["total_seconds"])


class Job:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.cases: List[Case] = []
        self.threads = int(os.environ.get("SLURM_CPUS_PER_TASK", 1))
        nodes = int(os.environ["SLURM_JOB_NUM_NODES"])
        cores = int(os.environ["SLURM_CPUS_ON_NODE"])
        per_node = int(os.environ.get("SLURM_NTASKS_PER_NODE", cores // self.threads))
        self.ranks = int(os.environ.get("SLURM_NTASKS", nodes * per_node))
        self.ranks_per_node = math.ceil(self.ranks / nodes)

    def on_ranks(self, ranks: int, *command: object) -> int:
        """On the fewest nodes. No rank is killed at once, since that could change the status."""
        nodes = math.ceil(ranks / self.ranks_per_node)
        words = ["timeout", "--foreground", self.options.limit_seconds,
                 "srun", "--mpi=" + os.environ.get("SLURM_MPI_TYPE", "pmix"), f"--nodes={nodes}",
                 f"--ntasks={ranks}", f"--ntasks-per-node={math.ceil(ranks / nodes)}",
                 f"--cpus-per-task={self.threads}", "--kill-on-bad-exit=0", "--wait=30",
                 os.environ.get("SLUICE", "sluice"), *command, "--quiet"]
        status = subprocess.call([str(word) for word in words],
                                 env=dict(os.environ, OMP_NUM_THREADS=str(self.threads)))
        return status if status >= 0 else 128 - status

    def generate(self, ranks: int, edges: int) -> int:
        return self.on_ranks(ranks, "generate", "--edges", edges, "-o", *self.generated(),
                             "--query-count", self.options.query_count)

    def generated(self) -> List[object]:
        return [self.scratch / "graph.h5", "--queries", self.scratch / "queries.tsv"]

    def measure(self, case: Case, problem: List[object], input_status: int) -> None:
        """Reports at once, so that the end of the job's time loses only the case at hand."""
        case.status = input_status
        result = self.scratch / "result.h5"
        while case.status == 0 and len(case.records) < self.options.turns:
            name = f"{case.scaling}-{case.ranks}-{len(case.records) + 1}"
            print(f"== {name}", flush=True)
            case.status = self.on_ranks(case.ranks, "solve", *problem, "-o", result)
            if case.status == 0:
                record = self.options.folder / f"{name}.run.json"
                os.replace(f"{result}.run.json", record)
                result.unlink()  # or the next run would pay for freeing it
                case.records.append(json.loads(record.read_text(encoding="utf-8")))
        self.cases.append(case)
        write_table(self.cases, self.options.folder / "scaling.tsv")

    def run(self) -> None:
        counts = [2 ** power for power in range((self.ranks - 1).bit_length())] + [self.ranks]
        status = 0 if self.options.problem else self.generate(self.ranks, self.options.edges)
        for ranks in counts:
            self.measure(Case("strong", ranks), self.options.problem or self.generated(), status)
        for ranks in counts:
            status = self.generate(ranks, ranks * self.options.edges_per_rank)
            self.measure(Case("weak", ranks), self.generated(), status)


def differs(case: Case, cases: List[Case]) -> bool:
    """Whether one of its results is not the first that its problem gave."""
    alike = [record["result_sha256"] for other in cases for record in other.records
             if (other.scaling, other.size) == (case.scaling, case.size)]
    return any(record["result_sha256"] != alike[0] for record in case.records)


def outcome(case: Case, cases: List[Case]) -> str:
    if differs(case, cases):
        return "different result"
    words = {0: "ok", OUT_OF_RESOURCE: "does not fit", TIMED_OUT: "timed out"}
    return words.get(case.status, f"failed with {case.status}")


def figures(case: Case, first: Case) -> Dict[str, object]:
    """The speed-up is against `first`, which has one rank unless that run failed."""
    record, speed_up = case.best(), case.rate() / first.rate()
    seconds, phase = max((seconds, phase) for rank in record["ranks"]
                         for phase, seconds in rank["phase_seconds"].items())
    peak = max(rank["peak_memory_bytes"] for rank in record["ranks"])
    return {"nodes": len(record["hosts"]),
            "grid": "{query_shards}x{graph_shards}".format(**record["layout"]),
            "seconds": f"{record['total_seconds']:.4g}", "speed_up": f"{speed_up:.4g}",
            "efficiency": f"{speed_up * first.ranks / case.ranks:.3g}",
            "slowest_phase": phase, "slowest_phase_seconds": f"{seconds:.4g}",
            "largest_rank_mb": round(peak / 1e6), "result_sha256": record["result_sha256"][:12]}


def write_table(cases: List[Case], path: Path) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w") as file:
        table = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        table.writeheader()
        for case in cases:
            finished = [other for other in cases if other.scaling == case.scaling and other.records]
            table.writerow({"scaling": case.scaling, "ranks": case.ranks,
                            "outcome": outcome(case, cases),
                            **(figures(case, finished[0]) if case.records else {})})
    partial.replace(path)


def plot(table: Path) -> bool:
    try:
        import matplotlib
        from matplotlib.figure import Figure
    except ImportError as error:
        print(f"scaling.py: there is no plot: {error}.\nFix: Where Python has matplotlib, run "
              f"scaling.py --plot-only {table.parent}", file=sys.stderr)
        return False
    with table.open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["seconds"]]
    chart = Figure(figsize=(9, 3.8), constrained_layout=True)
    strong, weak = chart.subplots(1, 2)
    for axes, scaling, column in (strong, "strong", "speed_up"), (weak, "weak", "efficiency"):
        points = {int(row["ranks"]): float(row[column]) for row in rows
                  if row["scaling"] == scaling}
        ranks = list(points)
        axes.plot(ranks, [count / ranks[0] if axes is strong else 1 for count in ranks], "--",
                  color="grey", label="ideal")
        axes.plot(ranks, list(points.values()), "o-", label="measured", gid=scaling)
        axes.set(title=f"{scaling} scaling", xlabel="ranks", ylabel=column.replace("_", "-"))
        if ranks:
            axes.set(xscale="log", yscale="log" if axes is strong else "linear")
            axes.set(xticks=ranks, xticklabels=ranks)
        if ranks and axes is strong:
            ticks = [2.0 ** power for power in range(-20, 30)
                     if axes.get_ylim()[0] <= 2.0 ** power <= axes.get_ylim()[1]]
            axes.set(yticks=ticks, yticklabels=[f"{tick:g}" for tick in ticks])
        axes.minorticks_off()
        axes.legend(frameon=False)
    weak.set_ylim(bottom=0)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        chart.savefig(str(table.with_suffix(".svg")))
    return True


def verdict(cases: List[Case]) -> int:
    def fail(status: int, message: str, fix: str) -> int:
        print(f"scaling.py: {message}.\nFix: {fix}.", file=sys.stderr)
        return status

    if any(differs(case, cases) for case in cases):
        return fail(DIFFERENCE, "runs of one problem gave different results",
                    "Leave out --sum fast if you gave it, and else run audit.sh on this problem")
    for case in cases:
        if case.status not in (0, OUT_OF_RESOURCE):
            return fail(case.status, f"{case.scaling}-{case.ranks} {outcome(case, cases)}",
                        "Give a longer --limit-seconds" if case.status == TIMED_OUT
                        else "See that run's message above")
    for scaling in "strong", "weak":
        if not any(case.records for case in cases if case.scaling == scaling):
            return fail(OUT_OF_RESOURCE, f"no run of {scaling} scaling fits",
                        "Give the job more nodes, or a smaller problem")
    return 0


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scaling.py", allow_abbrev=False)
    for flag, default, meaning in [
            ("--edges", 20_000_000, "of the graph for strong scaling, if no GRAPH is given"),
            ("--edges-per-rank", 1_000_000, "of the graphs for weak scaling"),
            ("--query-count", 65_536, "on each generated graph"),
            ("--turns", 3, "runs of each case, of which the fastest counts"),
            ("--limit-seconds", 900, "after which a run is stopped")]:
        parser.add_argument(flag, type=positive, default=default, metavar="N",
                            help=f"{meaning} (default {default})")
    parser.add_argument("--plot-only", action="store_true", help="draw FOLDER's table, with no job")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="which all the nodes see")
    parser.add_argument("problem", nargs=argparse.REMAINDER, metavar="GRAPH",
                        help="for strong scaling, then solve's flags but for -o and --quiet")
    options = parser.parse_args()
    table = options.folder / "scaling.tsv"
    if options.plot_only:
        if not table.is_file():
            parser.error(f"there is no {table}.\nFix: Name the folder of a scaling job.")
        return 0 if plot(table) else OUT_OF_RESOURCE
    if "SLURM_JOB_NUM_NODES" not in os.environ:
        parser.error("this is not a SLURM job.\nFix: Submit it with sbatch.")
    if options.problem and options.problem[0].startswith("-"):
        parser.error(f"{options.problem[0]} is no graph.\nFix: Put the job's flags before FOLDER, "
                     "and solve's after GRAPH.")
    try:
        options.folder.mkdir(parents=True)
    except OSError as error:
        parser.error(f"cannot make {options.folder}: {error.strerror}.\nFix: Name a new folder.")

    # SLURM ends a job with SIGTERM, and the generated graphs should go then too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with tempfile.TemporaryDirectory(prefix="scratch.", dir=str(options.folder)) as scratch:
        job = Job(options, Path(scratch).resolve())
        job.run()
    print(table.read_text(), end="", flush=True)
    status = verdict(job.cases)
    plot(table)
    return status


if __name__ == "__main__":
    sys.exit(main())
