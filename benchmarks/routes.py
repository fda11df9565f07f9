"""Time every page, API route and command, and list them by the share of its budget that each takes.

    CITARIUM_HOME=COPY_OF_A_LIBRARY python -m benchmarks.routes [--whole-library]

Use a copy: the jobs add an account and a collection, and make corrections, which they undo. The exit status is 1 if
a job fails or is over its budget, or if a route or command has neither a job nor a reason to have none.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import portal.wsgi  # noqa: F401 - sets Django and this process up as a web server's

# isort: split
import numpy as np
from tqdm import tqdm

from benchmarks.jobs.commands import planned_commands, time_command
from benchmarks.jobs.examples import Examples
from benchmarks.jobs.job import Failed, Job, Skipped, Timing
from benchmarks.jobs.requesting import clients, planned_requests, time_request
from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Mention, Work
from portal.management import migrate

HEADER = "| Job | Runs | Median, ms | p95, ms | p95 CPU, ms | Queries | Budget, ms | Share |\n|---" + "|--:" * 7 + "|"
SECONDS_PER_SAMPLE = 0.05  # a slow job gets fewer runs


def sampled(run: Callable[[], dict[str, Timing]], samples: int) -> dict[str, list[Timing]]:
    """The first run, which loads code and templates, counts only if it is the only one."""
    runs = [run()]
    deadline = time.monotonic() + samples * SECONDS_PER_SAMPLE
    while len(runs) <= samples and time.monotonic() < deadline:
        runs.append(run())
    return {name: [each[name] for each in runs[1:] or runs] for name in runs[0]}


def table_row(name: str, timings: list[Timing], budget: float) -> tuple[float, str]:
    elapsed, cpu = [timing.milliseconds for timing in timings], [timing.cpu for timing in timings]
    figures = [len(timings), np.median(elapsed), slow := np.percentile(elapsed, 95), np.percentile(cpu, 95)]
    queries = max(timing.queries or 0 for timing in timings) or ""
    cells = [f"`{name}`", *(f"{figure:,.0f}" for figure in figures), queries, f"{budget:,.0f}", f"{slow / budget:.0%}"]
    return float(slow / budget), f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--whole-library", action="store_true", help="also the jobs that go through all of it")
    parser.add_argument("--samples", type=int, default=8, help="the most runs of a request; default: %(default)s")
    parser.add_argument("--only", action="append", metavar="TEXT", help="only the jobs whose line has this text")
    args = parser.parse_args()
    migrate()
    catch_up()
    works, mentions = Work.objects.count(), Mention.objects.count()
    (requests, routes_left), (commands, commands_left) = planned_requests(), planned_commands()
    left = {} if args.only else routes_left | commands_left
    rows, faults = [], [f"{name} has no job" for name, reason in left.items() if not reason]

    with TemporaryDirectory() as folder, clients() as (visitor, staff):
        examples = Examples(Path(folder))
        runs: list[tuple[Job, Callable[[], dict[str, Timing]], int]] = [
            *((job, partial(time_command, job, examples), 0) for job in commands),
            *((job, partial(time_request, job, examples, visitor, staff), args.samples) for job in requests),
        ]
        chosen = [run for run in runs if any(text in str(run[0]) for text in args.only or [""])]
        for job, run, samples in tqdm(chosen, unit=" jobs", disable=None, leave=False):
            budget = job.budget.fixed + job.budget.per_work * works + job.budget.per_mention * mentions
            try:
                if job.whole_library and not args.whole_library:
                    raise Skipped("it needs --whole-library")
                timed = sampled(run, 0 if job.whole_library else samples)
                rows += [table_row(name, timings, budget) for name, timings in timed.items()]
            except Skipped as reason:
                left[str(job)] = str(reason)
            except Failed as cause:
                faults.append(f"{job} failed: {cause}")

    rows.sort(reverse=True)
    print(f"{works:,} works, {mentions:,} mentions\n", HEADER, *(line for _, line in rows), "", sep="\n")
    by_reason = defaultdict(list)
    for name, why in left.items():
        by_reason[why].append(name)
    print(*(f"Skipped, as {why}: {', '.join(names)}" for why, names in by_reason.items() if why), *faults, sep="\n")
    sys.exit(bool(faults) or any(share > 1 for share, _ in rows))


if __name__ == "__main__":
    main()
