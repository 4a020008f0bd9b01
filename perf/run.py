"""Measures Sluice against other solvers on this machine, and checks their answers against its own.

suites (default all):
  speed         real programs, all vertices: counts and weights, against the baseline and GraphBLAS
  never-slower  each graph in each matching mode, all vertices and one alone, against the baseline
  generated     many queries on a large graph; two cores against one; the sweep against memory
  scaling       memory and time with graph shards, of import, of larger graphs, and of crossings

Markdown tables go to standard output and progress to standard error. The JSON file has every run,
and is written again as each suite ends, with a plot of the speed-ups beside it as .svg.

A time is the whole process's, as median (least to most). The first run of a case is a warm-up,
unless --case-seconds leaves fewer than three runs. The other solvers run once, on a sample of the
queries, and their query time is scaled to all. Exit code 1 means that two solvers disagreed.

example:
  python3 perf/run.py speed generated --graphs "$SLUICE_GRAPHS" -o results.json
"""
import argparse
import os
import shlex
import sys
from pathlib import Path

from driver import generated, never_slower, scaling, speed
from driver.bench import Bench, Failure, WrongAnswer
from driver.machine import describe_machine
from driver.plot import plot_speedups
from driver.report import Section, write_json

SUITES = {"speed": speed.run, "never-slower": never_slower.run, "generated": generated.run,
          "scaling": scaling.run}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def grid(text: str) -> tuple[int, int]:
    query_shards, graph_shards = text.split("x")
    return positive(query_shards), positive(graph_shards)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE")
    add("-o", "--output", type=Path, metavar="FILE", help="the JSON (default WORK/results.json)")
    add("--graphs", type=Path, default=os.environ.get("SLUICE_GRAPHS"), metavar="FOLDER",
        help="holds the programs' graphs as NAME.vfg (default $SLUICE_GRAPHS)")
    add("--programs", nargs="+", default=["psql", "crafty"], metavar="NAME",
        help="graphs for speed; the first also gets weights and shards (default psql crafty)")
    add("--work", type=Path, metavar="FOLDER",
        help="keeps generated inputs between runs (default BUILD/perf/work)")
    add("--fresh", action="store_true", help="make the generated inputs again")

    add = parser.add_argument_group("programs").add_argument
    add("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build",
        metavar="FOLDER", help="a build with SLUICE_BUILD_TESTS on (default build)")
    add("--sluice", type=Path, metavar="PROGRAM", help="default BUILD/sluice")
    add("--baseline", type=Path, metavar="PROGRAM",
        help="the solver to time against, with the command line of the default, "
             "BUILD/perf/baseline")
    add("--launcher", type=shlex.split, default="mpirun", metavar="COMMAND",
        help="gets -n RANKS and the program (default mpirun)")

    group = parser.add_argument_group("sizes")
    for flag, default, meaning in [
            ("--repetitions", 5, "timed runs of each case"),
            ("--edges", 10_000_000, "of the generated graph"),
            ("--queries", 65_536, "on it, in the generated suite"),
            ("--growth-edges", 5_000_000, "of the graph that scaling grows tenfold"),
            ("--crossings", 4000, "of the path between two shards"),
            ("--bandwidth-mib", 1024, "memory that the bandwidth is measured on")]:
        group.add_argument(flag, type=positive, default=default, metavar="N",
                           help=f"{meaning} (default {default})")
    group.add_argument("--case-seconds", type=float, default=10, metavar="S",
                       help="repeat a case no more once it has taken this long (default 10)")
    group.add_argument("--grids", type=grid, nargs="+", default=[(1, 2), (2, 2)], metavar="QxG",
                       help="where scaling checks the plan, beside 1x1 and 1x4 (default 1x2 2x2)")

    options = parser.parse_args()
    options.suites = options.suites or list(SUITES)
    for suite in options.suites:
        if suite not in SUITES:
            parser.error(f"there is no suite {suite}; choose from {', '.join(SUITES)}")
    if options.suites != ["generated"]:
        for name in options.programs:
            if not options.graphs or not (options.graphs / f"{name}.vfg").is_file():
                parser.error(f"found no {name}.vfg; give its folder as --graphs, or run only "
                             "the suite 'generated'")
    options.sluice = options.sluice or options.build / "sluice"
    options.baseline = options.baseline or options.build / "perf/baseline"
    options.work = options.work or options.build / "perf/work"
    options.output = options.output or options.work / "results.json"
    return options


def main() -> int:
    options = parse_options()
    sections: dict[str, Section] = {}
    try:
        bench = Bench(options)
        machine = describe_machine(bench)
        write_json(options, machine, sections)
        print("; ".join(f"{key}: {value}" for key, value in machine.items()), end="\n\n")
        for name in options.suites:
            sections[name] = SUITES[name](bench)
            print(f"## {name}\n\n{sections[name].markdown()}", flush=True)
            write_json(options, machine, sections)
            if sections[name].speedups:
                plot_speedups(sections.values(), options.output.with_suffix(".svg"))
    except (Failure, OSError) as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 1 if isinstance(error, WrongAnswer) else 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
