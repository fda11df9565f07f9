"""Candidate recall: of the records that have a duplicate, the share whose canopy holds one.

    python -m benchmarks.canopies DATA [--sets NAME...]

It is measured within a batch, and in the index that the environment names.
"""

import argparse
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.linking import TRAINED_ON, UNSEEN
from linking.batch import Batch
from linking.lookup import Lookup
from linking.matching import Matching
from linking.plan import Mention
from portal.cli import load_django
from training.linking.sets import read_rows, records_of


class Indexed:
    """A catalogue with one mention of each work. Implements `linking.plan.Catalogue`."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        from portal.catalogue.canopies import canopy_entry, canopy_index
        from portal.index.backends import open_index

        self.works = {mention.id: [mention] for mention in mentions}
        self.index = open_index("benchmark-canopies", canopy_index.schema)
        self.index.drop()
        self.index.create()
        self.index.write(canopy_entry(*work) for work in self.works.items())

    def candidates(self, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
        from portal.catalogue.canopies import similar_works

        return similar_works(self.index, queries, limit)

    def variants(self, works: Collection[int]) -> dict[int, list[Mention]]:
        return {work: self.works[work] for work in works}

    def kept_apart(self, works: Collection[int]) -> list[tuple[int, int]]:
        return []


def in_batch(works: list[list[Mention]]) -> float:
    """An echo has the canopy of its voice."""
    matching = Matching([mention for work in works for mention in work])
    voice_of = dict(matching.echoes.keys())
    place = {mention.id: voice_of.get(i, i) for i, mention in enumerate(matching.batch.mentions)}
    compared = {frozenset(pair) for pair in matching.scored} | {frozenset([i]) for i in place.values()}
    return fmean(
        any(frozenset((place[mention.id], place[other.id])) in compared for other in work if other is not mention)
        for work in works
        for mention in work
        if len(work) > 1
    )


def in_index(works: list[list[Mention]]) -> float:
    """The index has the first record of each work, and every other is looked up."""
    wanted = {mention.id: first.id for first, *others in works for mention in others}
    catalogue = Indexed([first for first, *_ in works])
    batch = Batch([mention for _, *others in works for mention in others])
    canopies = Lookup(batch, catalogue, range(batch.size)).canopies
    catalogue.index.drop()
    return sum(wanted[batch.mentions[i].id] in canopy for i, canopy in canopies.items()) / len(wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=[*UNSEEN, *TRAINED_ON], metavar="NAME")
    args = parser.parse_args()
    load_django()
    for name in args.sets:
        rows = read_rows(args.data / "linking", name)
        clusters = defaultdict(list)
        for id, (row, record) in enumerate(zip(rows, records_of(rows), strict=True)):
            clusters[row["cluster"]].append(Mention(id, record))
        works = list(clusters.values())
        print(f"{name}: batch {in_batch(works):.4f}, index {in_index(works):.4f}", flush=True)


if __name__ == "__main__":
    main()
