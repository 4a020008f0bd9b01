"""How much of a job's time is outside parallel work.

With OMP_WAIT_POLICY=passive a thread that has no work sleeps. So on two cores, twice the wall time
less the processor time is the time for which a core idled. That includes waits for the disk, and
any time that another process took, so the figure errs on the high side.
"""
from .bench import Bench
from .measured import cores, measure, seconds_of
from .report import Samples, Section

PASSIVE = "env", "--unset", "GOMP_SPINCOUNT", "OMP_WAIT_POLICY=passive"


def run(bench: Bench) -> Section:
    section = Section()
    if len(cores()) < 2:
        bench.note("left out the time outside parallel work, which takes two cores to measure")
        return section
    for job in bench.options.serial_jobs:
        problem, result = job.problem(bench), bench.work / "result.h5"
        alone, paired = [], []
        bench.warm(problem.files())
        for turn in range(bench.options.turns):
            bench.note(f"one thread and two on {job}, turn {turn + 1}")
            alone.append(measure(bench, bench.sluice, problem, result, 1, PASSIVE))
            paired.append(measure(bench, bench.sluice, problem, result, 2, PASSIVE))
        idle = [2 * each.seconds - each.cpu_seconds for each in paired]
        section.add_row("Time outside parallel work, whole process", {
            "job": str(job), "1 thread": seconds_of(alone), "2 threads": seconds_of(paired),
            "a core idled": Samples(idle, "s"),
            "of 1 thread's time": Samples([100 * seconds / whole.seconds
                                           for seconds, whole in zip(idle, alone)], "%")})
        section.runs[str(job)] = {"1 thread": alone, "2 threads": paired}
    return section
