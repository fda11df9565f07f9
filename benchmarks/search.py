"""Search on a large library: whether a known title comes first, and how fast the pages answer.

    python -m benchmarks.search [--titles 1000] [--requests 100] [--seed 1]

It reads the library that the environment names; `benchmarks.library` builds one.
"""

import argparse
import random
import statistics
import string
import time
from collections.abc import Callable, Sequence

from portal.cli import load_django

load_django()

from django.contrib.auth.models import AnonymousUser  # noqa: E402
from django.test import Client  # noqa: E402

from extraction.record import Record, name_text  # noqa: E402
from portal.catalogue.models import Work  # noqa: E402
from portal.exports.styles import apa  # noqa: E402
from portal.search.analysis import WORD, spelling_terms, words  # noqa: E402
from portal.search.entries import search_index  # noqa: E402
from portal.search.finding import find_works  # noqa: E402
from portal.search.request import Search  # noqa: E402

FIRST_HIT_TARGETS = {"as written": 0.99, "one word misspelt": 0.95}
P95_TARGET_MS = 100


def misspelt(title: str, chance: random.Random) -> str:
    """One word of four letters or more gets a letter dropped, added, replaced or swapped with the next."""
    candidates = [word for word in WORD.finditer(title) if len(word[0]) > 3 and word[0].isalpha()]
    if not candidates:
        return title
    word = chance.choice(candidates)
    at, letter = chance.randrange(word.start(), word.end() - 1), chance.choice(string.ascii_lowercase)
    first, second = title[at], title[at + 1]
    slips = {second, letter + first + second, letter + second, second + first} - {
        first + second,
        first.lower() + second,
    }
    return title[:at] + chance.choice(sorted(slips)) + title[at + 2 :]


def first_hits(works: Sequence[Work], typed: Callable[[str], str], misses: bool) -> tuple[float, float]:
    """The shares of searches whose first hit has the sought title, and is the very work."""
    same_title = same_work = 0
    for work in works:
        text = typed(work.title)
        first = next(iter(find_works(Search(text), AnonymousUser(), limit=1).works), None)
        right = first is not None and spelling_terms(first.title) == spelling_terms(work.title)
        same_title += right
        same_work += first == work
        if misses and not right:
            print(f"  {text!r} -> {first}")
    return same_title / len(works), same_work / len(works)


def request_kinds(chance: random.Random) -> dict[str, Callable[[Record], tuple[str, dict[str, str]]]]:
    def topic(record: Record, length: int) -> str:
        long = [word for word in words(record["title"]) if len(word) > 3] or [record["title"]]
        start = chance.randrange(max(1, len(long) - length + 1))
        return " ".join(long[start : start + length])

    def author(record: Record) -> str:
        return name_text(record["author"][0]) if "author" in record else record["title"]

    return {
        "one word": lambda record: ("/search/", {"q": topic(record, 1)}),
        "two words": lambda record: ("/search/", {"q": topic(record, 2)}),
        "phrase, by citations": lambda record: ("/search/", {"q": f'"{topic(record, 2)}"', "order": "citations"}),
        "word and years": lambda record: ("/search/", {"q": f"{topic(record, 1)} year:2010..2020"}),
        "author": lambda record: ("/search/", {"q": author(record)}),
        "title": lambda record: ("/search/", {"q": record["title"]}),
        "misspelt title": lambda record: ("/search/", {"q": misspelt(record["title"], chance)}),
        "pasted citation": lambda record: ("/search/", {"q": str(apa(record))}),
        "suggestions": lambda record: ("/search/suggest/", {"q": record["title"][: chance.randrange(3, 30)]}),
    }


def time_pages(works: Sequence[Work], chance: random.Random) -> None:
    client = Client(headers={"host": "localhost"})
    print(f"{'ms a page':22} {'median':>8} {'p95':>8} {'CPU p95':>8}   target: p95 under {P95_TARGET_MS}")
    for kind, request in request_kinds(chance).items():
        client.get(*request(works[0].record))  # loads the templates and models
        wall, cpu = [], []
        for work in works[1:]:
            address = request(work.record)
            wall_start, cpu_start = time.perf_counter(), time.process_time()
            assert client.get(*address).status_code == 200, address
            wall.append(1000 * (time.perf_counter() - wall_start))
            cpu.append(1000 * (time.process_time() - cpu_start))
        wall_p95, cpu_p95 = (statistics.quantiles(times, n=20)[-1] for times in (wall, cpu))
        print(f"{kind:22} {statistics.median(wall):8.0f} {wall_p95:8.0f} {cpu_p95:8.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--titles", type=int, default=1000, help="known titles to search for")
    parser.add_argument("--requests", type=int, default=100, help="timed requests of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print the searches that failed")
    options = parser.parse_args()
    search_index.follower.catch_up()
    chance = random.Random(options.seed)
    ids = list(Work.objects.public().exclude(title="").order_by("id").values_list("id", flat=True))
    print(f"{len(ids):,} works")

    def sample(size: int) -> list[Work]:
        return list(Work.objects.filter(id__in=chance.sample(ids, size)).order_by("id"))

    if known := sample(options.titles):
        spellings = (str, lambda title: misspelt(title, chance))
        for (name, target), typed in zip(FIRST_HIT_TARGETS.items(), spellings, strict=True):
            title, work = first_hits(known, typed, options.misses)
            print(f"First hit, {name}: the title {title:.1%} (target {target:.0%}), the very record {work:.1%}")
    if options.requests:
        time_pages(sample(options.requests + 1), chance)


if __name__ == "__main__":
    main()
