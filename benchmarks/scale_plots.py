"""Draws the runs of `benchmarks.scale`, and prints their figures as a table.

python -m benchmarks.scale_plots RUNS.jsonl PICTURE.png
"""

import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from matplotlib.figure import Figure

from training.data_files import Row, read_rows

COLOURS = {"embedded": "#1f6f8b", "servers": "#b5562b"}
ROWS: dict[str, Callable[[Row], str]] = {
    "References a second": lambda run: f"{run['references'] / run['seconds']:,.0f}",
    "Minutes": lambda run: f"{run['seconds'] / 60:.1f}",
    "CPU minutes of `ingest`": lambda run: f"{run['cpu_seconds'] / 60:.1f}",
    "Peak memory of `ingest`, MB": lambda run: f"{run['peak_mb']:,.0f}",
    "Disk, MB": lambda run: f"{run['disk_mb']:,.0f}",
    "References linked to the right record": lambda run: f"{run['right']:.2%}",
    "References linked to another record": lambda run: f"{run['wrong']:.2%}",
    "One more paper in a running worker, s": lambda run: f"{run['paper_in_worker']:.2f}",
    "One more paper by command, s": lambda run: f"{run['paper_by_command']:.2f}",
}


def name_of(run: Row) -> str:
    return f"{run['stack'].capitalize()}, {run['works']:,}"


def draw(runs: list[Row]) -> Figure:
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    progress, pace = figure.subplots(1, 2)
    largest = {run["stack"]: run for run in runs}
    for run in largest.values():
        colour, timeline, name = COLOURS[run["stack"]], run["timeline"], f"{name_of(run)} records"
        minutes = [seconds / 60 for seconds, _, _ in timeline]
        progress.plot(minutes, [row[1] / 1000 for row in timeline], ":", color=colour, label=f"{name}: stored")
        progress.plot(minutes, [row[2] / 1000 for row in timeline], color=colour, label=f"{name}: linked")
        linking = [(seconds, linked) for seconds, stored, linked in timeline if 0 < linked < stored]
        steps = list(pairwise(linking[:: max(5, len(linking) // 14)]))
        rates = [(linked - before) / (seconds - start) for (start, before), (seconds, linked) in steps]
        pace.plot([linked / 1000 for _, (_, linked) in steps], rates, color=colour, marker=".", label=name)
    progress.set(title="Reading, linking, then authors and search", xlabel="Minutes", ylabel="Thousands of mentions")
    pace.set(title="Linking as the library grows", xlabel="Thousands of mentions linked", ylabel="Mentions a second")
    for axes in (progress, pace):
        axes.set(xlim=(0, None), ylim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
    return figure


def main() -> None:
    results, picture = map(Path, sys.argv[1:])
    runs = sorted(read_rows(results), key=lambda run: (run["stack"], run["works"]))
    draw(runs).savefig(picture, dpi=100, metadata={"Software": None})
    lines = [["", *map(name_of, runs)], ["---", *["--:"] * len(runs)]]
    lines += [[label, *map(cell, runs)] for label, cell in ROWS.items()]
    print("\n".join(f"| {' | '.join(line)} |" for line in lines))


if __name__ == "__main__":
    main()
