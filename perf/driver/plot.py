"""The charts: Sluice against other solvers, and many ranks against one."""
from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from .report import Section, figure


def save(chart: Figure, path: Path) -> None:
    # Text stays text, and equal figures give an equal file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sluice"}):
        chart.savefig(path, metadata={"Date": None, "Creator": None})


def plot_speedups(sections: Iterable[Section], path: Path) -> None:
    jobs = {job: ratios for section in sections for job, ratios in section.speedups.items()}
    rivals = list(dict.fromkeys(rival for ratios in jobs.values() for rival in ratios))
    chart = Figure(figsize=(8, 1.2 + 0.45 * len(jobs)), layout="constrained")
    axes = chart.subplots()
    height = 0.8 / len(rivals)
    for place, rival in enumerate(rivals):
        ratios = [job[rival] for job in jobs.values() if rival in job]
        rows = [row - 0.4 + (place + 0.5) * height
                for row, job in enumerate(jobs.values()) if rival in job]
        bars = axes.barh(rows, [ratio - 1 for ratio in ratios], height, left=1,
                         label=f"against {rival}")
        axes.bar_label(bars, [figure(ratio) for ratio in ratios], padding=3, fontsize=8)
    axes.set_yticks(range(len(jobs)), list(jobs))
    axes.invert_yaxis()
    axes.set(xscale="log", xlabel="times faster, whole process")
    axes.margins(x=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncol=len(rivals), frameon=False)
    save(chart, path)


def plot_curves(curves: dict[str, dict[int, dict[str, float]]], path: Path) -> None:
    """A panel for each ratio to one rank. The curves are by job, then ranks, then ratio."""
    counts = sorted({ranks for curve in curves.values() for ranks in curve})
    ratios = list(next(iter(curves.values()))[1])
    chart = Figure(figsize=(9, 3.4), layout="constrained")
    panels = chart.subplots(1, len(ratios))
    for axes, ratio in zip(panels, ratios):
        for job, curve in curves.items():
            axes.plot(list(curve), [point[ratio] for point in curve.values()], ".-", label=job)
        axes.plot(counts, counts if ratio == "times faster" else [1] * len(counts), "--",
                  color="grey", label="ideal")
        axes.set(title=ratio, xlabel="ranks, simulated")
        axes.set_xscale("log", base=2)
        axes.set_xticks(counts, counts)
        axes.tick_params(length=0)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yscale("log", base=2)
    panels[0].yaxis.set_major_formatter("{x:g}")
    panels[0].legend(frameon=False, fontsize=8)
    for axes in panels[1:]:
        axes.set_ylim(bottom=0)
    save(chart, path)
