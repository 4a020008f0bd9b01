"""A bar chart of how many times faster Sluice is than each other solver."""
from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from .report import Section, figure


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
    # Text stays text, and equal figures give an equal file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sluice"}):
        chart.savefig(path, metadata={"Date": None, "Creator": None})
