"""Time the pages and reports of a library, such as the one that benchmarks/library.py makes.

    CITARIUM_HOME=FOLDER python -m benchmarks.pages

Requests pass through all of Django in this process, so CPU time leaves out that of a database or index server.
"""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np

PAGE, REPORT = 100, 500  # the most milliseconds for the 95th percentile
CHANGED = "work, just after a change"


def cases(samples: int) -> Iterator[tuple[str, int, list[str]]]:
    from portal.reports import metrics
    from portal.reports.counting import Count
    from portal.reports.reports import REPORTS
    from portal.reports.scope import Scope

    count, chance = Count(Scope()), random.Random(0)
    works = metrics.ranked(count.received, count.works).tolist()
    authors, venues, collections = (
        metrics.ranked(tallies.citations, tallies.works > 0).tolist()
        for tallies in (metrics.author_tallies(count), metrics.venue_tallies(count), metrics.collection_tallies(count))
    )
    for name, ids, target in [("work", works, PAGE), ("author", authors, PAGE), ("venue", venues, REPORT)]:
        yield f"{name}, any", target, [f"/{name}s/{id}/" for id in chance.choices(ids, k=samples)]
        yield f"{name}, the most cited", target, [f"/{name}s/{ids[0]}/"] * samples
    yield "work, longest bibliographies", PAGE, [f"/works/{id}/" for id in metrics.ranked(count.made)[:samples]]
    yield CHANGED, PAGE, [f"/works/{id}/" for id in chance.choices(works, k=samples)]
    yield "citation map", PAGE, [f"/works/{id}/graph.json" for id in works[:samples]]
    yield "collection, the largest", REPORT, [f"/collections/{collections[0]}/"] * samples
    yield "home", PAGE, ["/"] * samples
    lists = ["/works/?page=5000", "/citations/", "/authors/", "/authors/?name=Wang", "/venues/", "/collections/"]
    yield "lists", REPORT, [lists[number % len(lists)] for number in range(samples)]
    yield "printable report, most-cited authors", REPORT, [f"/authors/{id}/report/" for id in authors[:samples]]
    scopes = ["", "?self=coauthors", f"?collection={collections[0]}&since=2000&citing-since=2015", "?page=100"]
    for name in REPORTS:
        fitting = [scope.partition("&")[0] for scope in scopes] if name == "impact" else scopes  # it takes no years
        yield f"report: {name}", REPORT, [f"/reports/{name}/{fitting[n % len(scopes)]}" for n in range(samples)]
    yield "report: authors, without their own", REPORT, ["/reports/authors/?self=author"] * samples
    yield "report: works of a broad search", REPORT, ["/reports/works/?q=learning"] * samples


def measure(client: Any, address: str, changed: bool = False) -> tuple[float, float, int]:
    from django.db import connection

    from portal.reports.following import follower

    if changed:
        follower.notify([int(address.split("/")[2])])
    queries = 0

    def counted(execute: Any, *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    with connection.execute_wrapper(counted):
        wall, cpu = time.perf_counter(), time.process_time()
        response = client.get(address)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    if response.status_code != 200:
        sys.exit(f"{address} answered {response.status_code}.")
    return wall * 1000, cpu * 1000, queries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--samples", type=int, default=40, help="requests for each line")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the lines whose name has this text")
    args = parser.parse_args()
    import_module("portal.wsgi")  # sets the process up as a web server's
    from django.test import Client

    from portal.management import migrate
    from portal.reports.following import follower
    from portal.search.entries import search_index

    migrate()
    follower.catch_up()
    search_index.follower.catch_up()
    client, missed = Client(headers={"host": "localhost"}), False
    print("| Page | Median, ms | p95, ms | p95 CPU, ms | Most queries | Target, ms |\n|---|--:|--:|--:|--:|--:|")
    for name, target, addresses in cases(args.samples):
        if args.only in name:
            measure(client, addresses[0])
            wall, cpu, queries = np.transpose([measure(client, address, name == CHANGED) for address in addresses])
            figures = [np.median(wall), np.percentile(wall, 95), np.percentile(cpu, 95), queries.max(), target]
            print(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in figures)} |", flush=True)
            missed |= figures[1] > target
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
