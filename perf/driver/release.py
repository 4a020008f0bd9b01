"""This build against another release: the same bytes, in how much less time and memory."""
import filecmp

from .bench import Bench, WrongAnswer
from .jobs import Job
from .measured import Measured, measure, peak_of, seconds_of
from .report import Quantity, Samples, Section


def compare(bench: Bench, job: Job) -> tuple[list[Measured], list[Measured]]:
    """The programs take turns, so that a drift in the machine's speed meets both alike."""
    problem = job.problem(bench)
    theirs, ours = bench.work / "release.h5", bench.work / "result.h5"
    before, after = [], []
    bench.warm(problem.files())
    for turn in range(bench.options.turns):
        bench.note(f"both releases on {job}, turn {turn + 1}")
        before.append(measure(bench, bench.options.release.absolute(), problem, theirs))
        after.append(measure(bench, bench.sluice, problem, ours))
        filecmp.clear_cache()
        if not filecmp.cmp(theirs, ours, shallow=False):
            same = before[-1].result_sha256 == after[-1].result_sha256
            raise WrongAnswer(f"on {job}, {theirs} and {ours} differ in "
                              f"{'their bytes, though not their values' if same else 'values'}")
    return before, after


def run(bench: Bench) -> Section:
    section = Section()
    for job in bench.options.jobs:
        before, after = compare(bench, job)
        section.add_row("Whole process, from text, on two cores; the results had the same bytes", {
            "job": str(job), "release": seconds_of(before), "this build": seconds_of(after),
            "times faster": Samples([old.seconds / new.seconds
                                     for old, new in zip(before, after)], ""),
            "peak, release": peak_of(before), "peak, this build": peak_of(after)})
        phases = dict.fromkeys(phase for each in after for phase in each.phase_seconds)
        section.add_row("Milliseconds in each phase of this build", {"job": str(job), **{
            phase: Quantity(Samples([1000 * each.phase_seconds.get(phase, 0) for each in after],
                                    "").median()) for phase in phases}})
        section.runs[str(job)] = {"release": before, "sluice": after}
    return section
