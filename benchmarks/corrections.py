"""Time the desk on a library such as the one that benchmarks/library.py makes, after `citarium reindex`.

    CITARIUM_HOME=FOLDER python -m benchmarks.corrections

Each figure is a whole request, with the indexes brought up to date. Every operation is undone, but stays in the log.
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from typing import Any

from portal.cli import load_django

CITATIONS = 1000
DOUBTS = 10_000
TARGET = 1.0  # seconds


class Desk:
    def __init__(self) -> None:
        from django.contrib.auth.models import User
        from django.test import Client

        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(User.objects.get_or_create(username="benchmark", is_staff=True)[0])
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def time(self, name: str, address: str, form: dict[str, Any] | None = None) -> None:
        cpu, wall = time.process_time(), time.perf_counter()
        response = self.client.get(address) if form is None else self.client.post(address, form)
        self.times[name].append((time.process_time() - cpu, time.perf_counter() - wall))
        assert response.status_code == (200 if form is None else 302), (address, response.status_code)

    def do_and_undo(self, name: str, address: str, form: dict[str, Any]) -> None:
        from portal.catalogue.catching_up import catch_up
        from portal.desk.models import Operation

        done = Operation.objects.last_id()
        self.time(name, address, form)
        catch_up()
        self.time(f"undo: {name}", f"/desk/log/{Operation.objects.last_id()}/", {})
        catch_up()
        assert Operation.objects.filter(id__gt=done).count() == 2, f"{name} was refused"


def time_operations(desk: Desk, rounds: int) -> None:
    from portal.catalogue.models import Work

    works = list(Work.objects.filter(citation_count__gte=CITATIONS).order_by("citation_count")[:2])
    if len(works) < 2:
        sys.exit(f"The library needs two works with {CITATIONS} citations.")
    work, other = works
    print(f"{Work.objects.count():,} works; these two have {work.citation_count} and {other.citation_count} citations.")
    references = list(work.mentions.exclude(cited_in=None).values_list("id", flat=True))
    for _ in range(rounds):
        comparison, page = f"/desk/compare/?work={work.id}&work={other.id}", f"/desk/works/{work.id}/"
        desk.do_and_undo("merge the two", comparison, {"action": "merge", "survivor": work.id})
        desk.do_and_undo("split off one", page, {"action": "split", "mention": references[:1]})
        desk.do_and_undo("split off 500", page, {"action": "split", "mention": references[:500]})
        desk.do_and_undo("edit the title", f"{page}fields/", {"title": "Another title"})
        desk.time("page of mentions", page)


def time_hiding(desk: Desk) -> None:
    from django.db.models import Count

    from portal.catalogue.catching_up import catch_up
    from portal.catalogue.models import Collection, Standing
    from portal.desk.models import Backlog, Operation

    collection = Collection.objects.filter(standing=Standing.PUBLIC).annotate(size=Count("holdings")).latest("size")
    form = {"action": "save", "name": collection.name, "access": collection.access, "standing": Standing.HIDDEN}
    desk.time("hide a collection", f"/desk/collections/{collection.id}/", form)
    left, started = Backlog.objects.count(), time.process_time()
    catch_up()
    seconds = time.process_time() - started
    print(f"Hiding {collection.size:,} works left {left:,} to the worker, which takes {seconds:.1f} CPU s for them.")
    desk.time("undo: hide a collection", f"/desk/log/{Operation.objects.last_id()}/", {})
    catch_up()


def time_queue(desk: Desk, rounds: int) -> None:
    from django.db import transaction

    from portal.catalogue.models import Doubt, Mention

    ids = list(Mention.objects.order_by("?").values_list("id", flat=True)[: 2 * DOUBTS])
    with transaction.atomic():
        pairs = zip(ids[::2], ids[1::2], strict=False)
        Doubt.objects.bulk_create(Doubt(mention_id=a, other_id=b, score=0.4, ambiguous=a % 10 == 0) for a, b in pairs)
        for _ in range(rounds):
            desk.time(f"next of {DOUBTS:,} cases", "/desk/")
        transaction.set_rollback(True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--hiding", action="store_true", help="time only the hiding of the largest collection")
    args = parser.parse_args()
    load_django()
    from portal.management import migrate

    migrate()
    desk = Desk()
    if args.hiding:
        desk.client.get("/desk/")  # loads the pages
        time_hiding(desk)
    else:
        time_operations(desk, args.rounds)
        time_queue(desk, args.rounds)
    print(f"{'median, seconds':<28}{'CPU':>6}{'wall':>6}")
    medians = {name: [*map(statistics.median, zip(*times, strict=True))] for name, times in desk.times.items()}
    for name, (cpu, wall) in medians.items():
        print(f"{name:<28}{cpu:>6.2f}{wall:>6.2f}")
    sys.exit(any(cpu >= TARGET for cpu, _ in medians.values()))


if __name__ == "__main__":
    main()
