"""Turns scored pairs into works. Each union is checked as a whole, so one bad pair cannot chain two works."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import log

from linking.batch import Pair
from linking.scores import DISTINCT, Scores

SAMPLE = 8  # members of a cluster that stand for it in a check; half of them for a single newcomer
MOST_FOR, MOST_AGAINST = 3.0, -6.0  # the most that one pair's log-odds count in a check
EQUAL_FIT = 1.0  # log-odds within which a mention fits two works equally
_GOLDEN_RATIO = 1.6180339887


@dataclass(eq=False, slots=True)
class Cluster:
    members: list[int]
    sample: list[int]
    works: set[int] = field(default_factory=set)
    decided: bool = False


class Clustering:
    """Clusters of mentions. The variants of a known work start as one cluster and never part."""

    def __init__(
        self, scores: Scores, works: Mapping[int, Sequence[int]], kept_apart: Iterable[tuple[int, int]]
    ) -> None:
        self.scores = scores
        self.clusters: dict[int, Cluster] = {}
        self.ambiguous: dict[int, tuple[int, int]] = {}  # a mention, and a member of each work that it fits
        self.apart: dict[int, set[int]] = defaultdict(set)
        for a, b in kept_apart:
            self.apart[a].add(b)
            self.apart[b].add(a)
        self.works = works
        for work in works:
            self._restore(work)
        self.known = set(self.clusters)

    def of(self, mention: int) -> Cluster:
        if mention not in self.clusters:
            self.clusters[mention] = Cluster([mention], [mention])
        return self.clusters[mention]

    def join(self, links: Mapping[Pair, float]) -> None:
        """Unite the clusters at the ends of each link, surest first, where they agree as wholes."""
        refused = set()
        for i, j in sorted(links, key=lambda pair: (-links[pair], pair)):
            a, b = self.of(i), self.of(j)
            if a is b or (state := (a, len(a.members), b, len(b.members))) in refused:
                continue
            if self._agree(a, b):
                self._unite(a, b)
            else:
                refused.add(state)

    def add(self, member: int, newcomers: list[int]) -> None:
        """Put mentions that are in no cluster yet into a member's, unchecked."""
        cluster = Cluster(newcomers, self._sample(newcomers))
        self.clusters |= dict.fromkeys(newcomers, cluster)
        self._unite(self.of(member), cluster)

    def settle(self, links: Mapping[Pair, float]) -> None:
        """Take out each new mention that fits another work as well as its own, or better."""
        rivals: dict[int, tuple[float, int]] = {}
        for (i, j), log_odds in links.items():
            if self.of(i) is not self.of(j):
                for mention, rival in ((i, j), (j, i)):
                    if mention not in self.known:
                        fit = log_odds + log(len(self.of(rival).members))
                        rivals[mention] = max(rivals.get(mention, (fit, rival)), (fit, rival))
        better = {}
        for mention, (fit, rival) in sorted(rivals.items()):
            own = self._own_fit(mention, rival)
            if own is not None and fit > own[0] + EQUAL_FIT:
                better[mention, rival] = fit
            elif own is not None and fit >= own[0] - EQUAL_FIT:
                self.ambiguous[mention] = (own[1], rival)
        leaving = {*self.ambiguous, *(mention for mention, _ in better)}
        if undone := self._take_out(leaving):
            self.join({pair: odds for pair, odds in links.items() if undone.issuperset(pair)})
        self.join({pair: fit for pair, fit in better.items() if pair[1] not in self.ambiguous})
        self.join({(i, j): odds for (i, j), odds in links.items() if self._as_vague(i, j) or self._as_vague(j, i)})

    def _as_vague(self, mention: int, other: int) -> bool:
        """Whether a mention is ambiguous, and the other is so too or is a known work that fits the same two works."""
        if mention not in self.ambiguous or other in self.ambiguous:
            return mention in self.ambiguous
        fitted = self.ambiguous[mention]
        if other not in self.known or any(self.of(other) is self.of(member) for member in fitted):
            return False
        return min(self.scores.of([(other, member) for member in fitted])) > 0

    def separated(self, a: Cluster, b: Cluster) -> bool:
        """Whether a librarian has called works of the two clusters different."""
        return any(not self.apart[work].isdisjoint(b.works) for work in a.works)

    def _own_fit(self, mention: int, rival: int) -> tuple[float, int] | None:
        """How well a mention fits those of its cluster that cannot be the rival's work, and the best of them."""
        cluster = self.of(mention)
        others = [member for member in cluster.sample if member != mention]
        anchors = others
        if not (cluster.decided or self.separated(cluster, self.of(rival))):
            against = self.scores.of([(member, rival) for member in others])
            anchors = [member for member, log_odds in zip(others, against, strict=True) if log_odds < 0]
        if not anchors:
            return None
        log_odds, anchor = max(zip(self.scores.of([(mention, member) for member in anchors]), anchors, strict=True))
        # Of two works that fit equally, the much-cited one is the likelier.
        return log_odds + log((len(cluster.members) - 1) * len(anchors) / len(others)), anchor

    def _agree(self, a: Cluster, b: Cluster) -> bool:
        if len(a.members) == len(b.members) == 1 and not (a.works and b.works):
            return True
        if self.separated(a, b):
            return False
        if a.decided or b.decided:
            # A librarian's merge outranks the model, so it is enough to agree with any one part of it.
            merged, other = (a, b) if a.decided else (b, a)
            parts = [member for member in merged.members if member in self.known]
            return any(self._agree_on([(part, member) for member in other.sample]) for part in parts)
        heard = SAMPLE if min(len(a.members), len(b.members)) > 1 or (a.works and b.works) else SAMPLE // 2
        return self._agree_on([(i, j) for i in a.sample[:heard] for j in b.sample[:heard]])

    def _agree_on(self, pairs: list[Pair]) -> bool:
        scores = self.scores.of(pairs)
        if min(scores) <= DISTINCT:
            return False
        # A vague mention agrees with everything, so a pair has as much say as its vaguer side is full.
        say = [2 ** min(self._fullness(i), self._fullness(j)) for i, j in pairs]
        return (
            sum(weight * min(MOST_FOR, max(MOST_AGAINST, odds)) for weight, odds in zip(say, scores, strict=True)) > 0
        )

    def _unite(self, a: Cluster, b: Cluster) -> None:
        if len(a.members) < len(b.members):
            a, b = b, a
        a.members += b.members
        a.works |= b.works
        a.decided |= b.decided
        a.sample = self._sample(a.sample + b.sample)
        self.clusters |= dict.fromkeys(b.members, a)

    def _take_out(self, mentions: set[int]) -> set[int]:
        """Returns the members of clusters that were undone, since what left may have been all that joined two works."""
        undone: set[int] = set()
        for cluster in {self.clusters.pop(mention) for mention in mentions}:
            cluster.members = [member for member in cluster.members if member not in mentions]
            cluster.sample = self._sample(cluster.members)
            if len(cluster.works) > 1:
                undone.update(cluster.members)
                for member in cluster.members:
                    del self.clusters[member]
                for work in cluster.works:
                    self._restore(work)
        return undone

    def _restore(self, work: int) -> None:
        members = list(self.works[work])
        decided = any(self.scores.mentions[member].decided for member in members)
        self.clusters |= dict.fromkeys(members, Cluster(members, self._sample(members), {work}, decided))

    def _sample(self, members: Sequence[int]) -> list[int]:
        """In turn, the fullest members, which have the most to disagree with, and a scatter of typical ones."""
        if len(members) <= 2:
            return list(members)
        fullest = sorted(members, key=lambda member: (-self._fullness(member), member))
        scattered = sorted(members, key=lambda member: member * _GOLDEN_RATIO % 1)
        return list(dict.fromkeys(chain.from_iterable(zip(fullest, scattered, strict=True))))[:SAMPLE]

    def _fullness(self, mention: int) -> int:
        return self.scores.profiles[mention][0].completeness
