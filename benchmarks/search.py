"""Search on a large library: whether a known title comes first.

    python -m benchmarks.search [--titles 1000] [--seed 1]

It reads the library that the environment names; `benchmarks.library` builds one.
"""

import argparse
import random
import string
from collections.abc import Callable, Sequence

from portal.cli import load_django

load_django()

from django.contrib.auth.models import AnonymousUser  # noqa: E402

from portal.catalogue.models import Work  # noqa: E402
from portal.search.analysis import WORD, spelling_terms  # noqa: E402
from portal.search.entries import search_index  # noqa: E402
from portal.search.finding import find_works  # noqa: E402
from portal.search.request import Search  # noqa: E402

FIRST_HIT_TARGETS = {"as written": 0.99, "one word misspelt": 0.95}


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--titles", type=int, default=1000, help="known titles to search for")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print the searches that failed")
    options = parser.parse_args()
    search_index.follower.catch_up()
    chance = random.Random(options.seed)
    ids = list(Work.objects.public().exclude(title="").order_by("id").values_list("id", flat=True))
    print(f"{len(ids):,} works")
    known = list(Work.objects.filter(id__in=chance.sample(ids, options.titles)).order_by("id"))
    spellings = (str, lambda title: misspelt(title, chance))
    for (name, target), typed in zip(FIRST_HIT_TARGETS.items(), spellings, strict=True):
        title, work = first_hits(known, typed, options.misses)
        print(f"First hit, {name}: the title {title:.1%} (target {target:.0%}), the very record {work:.1%}")


if __name__ == "__main__":
    main()
