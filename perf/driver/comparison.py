"""The tables that set Sluice's runs beside the other solvers'."""
from .report import Quantity, Row, Section, figure, megabytes
from .rivals import NoEstimate, Rivals
from .solves import Solved


def add_comparison(section: Section, jobs: dict[str, Solved], rivals: dict[str, Rivals]) -> None:
    """`rivals` has the other solvers' estimates for each job. They only count, in every job."""
    for job, solved in jobs.items():
        seconds = solved.seconds()
        row: Row = {"job": job, "Sluice": seconds, "peak of a rank": megabytes(solved.peak_bytes())}
        section.speedups[job] = {}
        for name, rival in rivals[job].items():
            if isinstance(rival, NoEstimate):
                row[name] = f"unfinished: {rival.reason}"
                if rival.least_seconds:
                    bound = figure(rival.least_seconds / seconds.median())
                    row[f"{name} / Sluice"] = f"over {bound}"
                continue
            section.speedups[job][name] = ratio = rival.seconds() / seconds.median()
            row |= {name: Quantity(rival.seconds(), "s"), f"{name} / Sluice": Quantity(ratio)}
        section.add_row("Whole process; the other solvers only count, and are scaled from a sample",
                        row)
        section.runs[job] = {"sluice": solved.records, **rivals[job]}

    longest_first = sorted(jobs.values(), key=lambda solved: -len(solved.phases()))
    for phase in dict.fromkeys(phase for solved in longest_first for phase in solved.phases()):
        times = {job: Quantity(1000 * solved.phase_seconds(phase).median())
                 for job, solved in jobs.items() if phase in solved.phases()}
        section.add_row("Milliseconds in each phase, on the slowest rank",
                        {"phase": phase, **dict.fromkeys(jobs, ""), **times})


def add_extremes(section: Section, jobs: list[str]) -> None:
    ratios = {job: section.speedups[job]["baseline"] for job in jobs
              if "baseline" in section.speedups[job]}
    ranked = sorted(ratios, key=ratios.__getitem__)
    for case, job in zip(("least favourable", "best"), ranked[:1] + ranked[-1:]):
        section.add_row("Of the graphs that the baseline finished",
                        {"case": case, "job": job, "baseline / Sluice": Quantity(ratios[job])})


def add_samples(section: Section, graph: str, rivals: Rivals) -> None:
    for name, rival in rivals.items():
        if isinstance(rival, NoEstimate):
            continue
        section.add_row("What the other solvers ran", {
            "graph": graph, "solver": name, "queries run": rival.sampled, "of": rival.queries,
            "reading": Quantity(rival.load_seconds, "s"),
            "summaries": Quantity(rival.summary_seconds, "s"),
            "those queries": Quantity(rival.sample_seconds, "s")})
