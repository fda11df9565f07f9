"""Adaptive matching of a batch, within itself and against a catalogue: canopies, pair scores, checked clusters."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from linking.batch import Batch, Pair
from linking.canopies import NEAREST
from linking.clusters import Cluster, Clustering
from linking.echoes import find_echoes
from linking.lookup import Lookup
from linking.memo import Memo
from linking.model import PairModel, shipped_model
from linking.plan import Catalogue, Mention
from linking.scores import Scores

RIVAL = -2.0  # the log-odds with a voice from which another work may suit its echoes


class Matching:
    """The clusters of a batch's mentions and of the known works that they may belong to."""

    def __init__(
        self,
        mentions: Sequence[Mention],
        catalogue: Catalogue | None = None,
        model: PairModel | None = None,
        memo: Memo | None = None,
    ) -> None:
        self.batch = batch = Batch(mentions, memo)
        self.scores = Scores(batch.mentions, batch.profiles, model or shipped_model(), memo)
        self.scored: dict[Pair, float] = {}
        self.echoes = echoes = find_echoes(batch, self.scores)
        self.voices = np.ones(batch.size, bool)
        self.voices[[echo for echo, _ in echoes]] = False
        works = self._look_up(catalogue) if catalogue and batch.size else {}
        self.clustering = Clustering(self.scores, works, catalogue.kept_apart(works) if catalogue and works else ())
        self._score(batch.close(batch.index.pairs(among=self.voices).tolist()))
        self.clustering.join(self.links)
        while self._look_past_crowds():
            self.clustering.join(self.links)
        if echoes:
            self._add_echoes(echoes)
            self.clustering.join(self.links)
        self.clustering.settle(self.links)

    @property
    def links(self) -> dict[Pair, float]:
        return {pair: log_odds for pair, log_odds in self.scored.items() if log_odds > 0}

    def _score(self, pairs: list[Pair]) -> None:
        self.scored.update(zip(pairs, self.scores.of(pairs), strict=True))

    def _look_up(self, catalogue: Catalogue) -> dict[int, range]:
        """Score the batch against its candidate works. Returns the places of each close work's variants."""
        lookup = Lookup(self.batch, catalogue, np.flatnonzero(self.voices).tolist())
        self._score(lookup.pairs)
        return lookup.close_works

    def _look_past_crowds(self) -> bool:
        """Ask again for clusters so large that their members' nearest items were all their own. True if links came."""
        size = self.batch.size
        asking, among = np.zeros(size, bool), self.voices.copy()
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

    def _add_echoes(self, echoes: dict[Pair, float]) -> None:
        """Put each echo with its voice, and score it against the voice's rivals: a vague one may fit them as well."""
        of = self.clustering.of
        heard = defaultdict(list)
        for echo, voice in echoes:
            heard[voice].append(echo)
        rivals: dict[tuple[int, Cluster], tuple[float, int]] = {}
        for (i, j), log_odds in self.scored.items():
            if log_odds > RIVAL or self._same_title(i, j):
                for voice, rival in ((i, j), (j, i)):
                    if voice in heard and of(voice) is not of(rival):
                        best = rivals.get((voice, of(rival)), (log_odds, rival))
                        rivals[voice, of(rival)] = max(best, (log_odds, rival))
        self._score([(echo, rival) for (voice, _), (_, rival) in rivals.items() for echo in heard[voice]])
        self.scored |= echoes
        for voice, members in heard.items():
            self.clustering.add(voice, members)

    def _same_title(self, i: int, j: int) -> bool:
        ours, theirs = self.batch.profiles[i][0].titles, self.batch.profiles[j][0].titles
        return bool(ours and theirs) and ours[0].letters == theirs[0].letters


def cluster_labels(mentions: Sequence[Mention], model: PairModel | None = None) -> dict[int, int]:
    """For each mention's id, the least id among the mentions of the same work."""
    matching = Matching(mentions, model=model)
    labels = {mention.id: mention.id for mention in mentions}
    for cluster in set(matching.clustering.clusters.values()):
        ids = [matching.batch.mentions[member].id for member in cluster.members]
        labels |= dict.fromkeys(ids, min(ids))
    return labels
