"""Canopies in a catalogue: the known works that a batch's mentions may belong to."""

from collections.abc import Mapping, Sequence

from linking.batch import Batch, Pair
from linking.plan import Catalogue

CANDIDATE_WORKS = 20
FIRST_WORKS = 4


class Lookup:
    """Appends the variants of candidate works to the batch, and finds the pairs with them that are worth scoring."""

    def __init__(self, batch: Batch, catalogue: Catalogue, asking: Sequence[int]) -> None:
        self.batch = batch
        self.catalogue = catalogue
        self.places: dict[int, range] = {}  # of each work's variants
        self.pairs: list[Pair] = []
        found = catalogue.candidates([batch.mentions[i].terms for i in asking], CANDIDATE_WORKS)
        candidates = dict(zip(asking, found, strict=True))
        self.canopies = {i: works[:FIRST_WORKS] for i, works in candidates.items()}
        self._compare(self.canopies)
        # A new work has only strangers for candidates. The rest are worth a look where a work has look-alikes,
        # or where no author and year have helped to rank them.
        vague = (i for i in asking if not (batch.profiles[i][0].first_author and batch.profiles[i][0].year))
        unsure = {*vague, *(i for i, _ in self.pairs)}
        self._compare({i: candidates[i][FIRST_WORKS:] for i in sorted(unsure)})
        self.canopies |= {i: candidates[i] for i in unsure}

    @property
    def close_works(self) -> dict[int, range]:
        close = {j for _, j in self.pairs}
        return {work: variants for work, variants in self.places.items() if not close.isdisjoint(variants)}

    def _compare(self, candidates: Mapping[int, Sequence[int]]) -> None:
        places = self.places
        if wanted := {work for works in candidates.values() for work in works} - places.keys():
            for work, variants in sorted(self.catalogue.variants(wanted).items()):
                places[work] = self.batch.append(variants)
        self.pairs += self.batch.close(
            (i, j) for i, works in candidates.items() for work in works for j in places.get(work, ())
        )
