"""Adaptive matching of a batch, within itself and against a catalogue: canopies, pair scores, checked clusters."""

from collections.abc import Iterable, Sequence

import numpy as np

from linking.canopies import NEAREST, InvertedIndex, worth_comparing
from linking.clusters import Clustering
from linking.model import PairModel, shipped_model
from linking.plan import Catalogue, Mention
from linking.profile import Profile, profiles_of
from linking.scores import Pair, Scores
from linking.terms import terms_of

CANDIDATE_WORKS = 6


class Batch:
    """Mentions in an order that depends only on what they say, with their profiles and terms."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        rows = sorted(
            ((profiles_of(mention.record), mention) for mention in mentions), key=lambda row: _order(row[0][0])
        )
        self.size = len(rows)  # variants of known works are appended after the new mentions
        self.profiles = [profiles for profiles, _ in rows]
        self.mentions = [mention for _, mention in rows]
        self.terms = [terms_of(profiles) for profiles in self.profiles]
        self.index = InvertedIndex(self.terms)

    def close(self, pairs: Iterable[Sequence[int]]) -> list[Pair]:
        """The pairs that are worth scoring."""
        profiles = self.profiles
        return [(i, j) for i, j in pairs if _any_close(profiles[i], profiles[j])]


def _any_close(ours: list[Profile], theirs: list[Profile]) -> bool:
    if len(ours) == len(theirs) == 1:
        return worth_comparing(ours[0], theirs[0])
    return any(worth_comparing(a, b) for a in ours for b in theirs)


def _order(profile: Profile) -> tuple[object, ...]:
    record = profile.record
    return (
        profile.titles[0].letters if profile.titles else "",
        profile.year or 0,
        profile.volume or 0,
        profile.first_page or 0,
        profile.name_keys,
        record.get("container-title", ""),
        record.get("raw", ""),
    )


class Matching:
    """The clusters of a batch's mentions and of the known works that they may belong to."""

    def __init__(
        self, mentions: Sequence[Mention], catalogue: Catalogue | None = None, model: PairModel | None = None
    ) -> None:
        self.batch = batch = Batch(mentions)
        self.scores = Scores(batch.mentions, batch.profiles, model or shipped_model())
        self.scored: dict[Pair, float] = {}
        works = self._look_up(catalogue) if catalogue and batch.size else {}
        self.clustering = Clustering(self.scores, works, catalogue.kept_apart(works) if catalogue and works else ())
        self._score(batch.close(batch.index.pairs().tolist()))
        self.clustering.join(self.links)
        while self._look_past_crowds():
            self.clustering.join(self.links)
        self.clustering.settle(self.links)

    @property
    def links(self) -> dict[Pair, float]:
        return {pair: log_odds for pair, log_odds in self.scored.items() if log_odds > 0}

    def _score(self, pairs: list[Pair]) -> None:
        self.scored.update(zip(pairs, self.scores.of(pairs), strict=True))

    def _look_up(self, catalogue: Catalogue) -> dict[int, range]:
        """Score the batch against its candidate works. Returns the places of each close work's variants."""
        batch = self.batch
        candidates = catalogue.candidates(batch.terms, CANDIDATE_WORKS)
        wanted = {work for works in candidates for work in works}
        places = {}
        for work, variants in sorted(catalogue.variants(wanted).items()) if wanted else ():
            places[work] = range(len(batch.mentions), len(batch.mentions) + len(variants))
            batch.mentions += variants
            batch.profiles += [profiles_of(variant.record) for variant in variants]
        self._score(
            batch.close((i, j) for i, works in enumerate(candidates) for work in works for j in places.get(work, ()))
        )
        close = {j for _, j in self.scored}
        return {work: variants for work, variants in places.items() if not close.isdisjoint(variants)}

    def _look_past_crowds(self) -> bool:
        """Ask again for clusters so large that their members' nearest items were all their own. True if links came."""
        size = self.batch.size
        asking, among = np.zeros(size, bool), np.ones(size, bool)
        for cluster in set(self.clustering.clusters.values()):
            if len(members := [member for member in cluster.members if member < size]) > NEAREST // 2:
                among[members] = False
                speakers = [min(members), max(members), *[member for member in cluster.sample[:1] if member < size]]
                among[speakers] = True
                asking[speakers] = len(members) >= NEAREST
        if not asking.any():
            return False
        of = self.clustering.of
        pairs = self.batch.index.pairs(asking, among, 4 * NEAREST).tolist()
        fresh = self.batch.close((i, j) for i, j in pairs if (i, j) not in self.scored and of(i) is not of(j))
        self._score(fresh)
        return any(self.scored[pair] > 0 for pair in fresh)


def cluster_labels(mentions: Sequence[Mention], model: PairModel | None = None) -> dict[int, int]:
    """For each mention's id, the least id among the mentions of the same work."""
    matching = Matching(mentions, model=model)
    labels = {mention.id: mention.id for mention in mentions}
    for cluster in set(matching.clustering.clusters.values()):
        ids = [matching.batch.mentions[member].id for member in cluster.members]
        labels |= dict.fromkeys(ids, min(ids))
    return labels
