"""Checks the analysis against real runs of random programs.

$SLUICE_BATCHES sets how many files of programs are tried, for a longer search.
"""
import json
import os
import subprocess
from pathlib import Path

import pytest
from program import solve, succeed
from random_program import write_programs

PROGRAMS_IN_BATCH, RUNS = 20, 40
RUNTIME = Path(__file__).resolve().with_name("random_runtime.c")
RULES = {"rules": {"marker": {
    "sources": [{"call": "source", "at": "return"}, {"call": "fill", "at": "arg0"}],
    "sinks": {"call": "sink", "at": "arg1"}}}}


def lines_that_the_marker_reaches(source):
    executable = source.with_suffix("")
    subprocess.run(["clang-14", "-w", source, RUNTIME, "-o", executable], check=True)
    return {int(line) for run in range(RUNS) for line in subprocess.check_output(
        [executable], env={**os.environ, "CHOICES": str(run + 1)}, timeout=60).split()}


def reported_lines(source, *flags):
    rules, graph = source.with_name("rules.json"), source.with_name("graph.h5")
    rules.write_text(json.dumps(RULES))
    succeed("extract", source, "-o", graph, "--rules", rules, *flags)
    result = solve(graph, output=source.with_name("result.h5"))
    sarif = json.loads(succeed("report", result, graph, "--format", "sarif").stdout)
    return {finding["locations"][0]["physicalLocation"]["region"]["startLine"]
            for finding in sarif["runs"][0]["results"]}


@pytest.mark.parametrize("batch", range(int(os.environ.get("SLUICE_BATCHES", 2))))
def test_every_flow_of_a_real_run_is_found(batch, tmp_path):
    source = tmp_path / "programs.c"
    write_programs(range(batch * PROGRAMS_IN_BATCH, (batch + 1) * PROGRAMS_IN_BATCH), source)
    sinks = {number for number, line in enumerate(source.read_text().splitlines(), 1)
             if "sink(__LINE__" in line}
    reached = lines_that_the_marker_reaches(source)
    assert len(reached) > len(sinks) / 10

    found = reported_lines(source)
    found_without_budgets = reported_lines(source, "--copy-budget", 0, "--order-budget", 0)
    assert reached - found == set()
    assert reached - found_without_budgets == set()
    assert len(sinks - found) > len(sinks - reached) / 2
