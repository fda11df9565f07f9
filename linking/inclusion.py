"""Plans how a batch of mentions enters the citation graph."""

from collections.abc import Sequence

from linking.clusters import Cluster
from linking.matching import Matching
from linking.memo import Memo
from linking.model import PairModel
from linking.plan import Catalogue, Doubt, Group, Link, Mention, Plan
from linking.reasons import explain
from linking.scores import probability

DOUBTFUL = -1.4  # the log-odds, a probability of 0.2, from which a pair left apart deserves a librarian's look
FIRST_MENTION = "First mention of this work"


def plan_inclusion(
    mentions: Sequence[Mention], catalogue: Catalogue, model: PairModel | None = None, memo: Memo | None = None
) -> Plan:
    """Group the mentions into new works, additions to known works and merges of known works."""
    matching = Matching(mentions, catalogue, model, memo)
    return Plan(_groups(matching), _doubts(matching))


def _groups(matching: Matching) -> list[Group]:
    batch, clustering = matching.batch, matching.clustering
    partners: dict[int, tuple[float, int]] = {}
    for (i, j), log_odds in matching.links.items():
        if clustering.of(i) is clustering.of(j):
            partners[i] = max(partners.get(i, (log_odds, j)), (log_odds, j))
            partners[j] = max(partners.get(j, (log_odds, i)), (log_odds, i))
    groups: dict[Cluster, Group] = {}
    for i in sorted(range(batch.size), key=lambda i: batch.mentions[i].id):
        cluster = clustering.of(i)
        if others := [member for member in cluster.members[:2] if member != i]:
            log_odds, partner = partners.get(i) or (matching.scores.of([(i, others[0])])[0], others[0])
            link = Link(batch.mentions[i].id, probability(log_odds), explain(*matching.scores.best_forms(i, partner)))
        else:
            link = Link(batch.mentions[i].id, 1.0, FIRST_MENTION)
        if cluster not in groups:
            groups[cluster] = Group([], sorted(cluster.works))
        groups[cluster].links.append(link)
    return list(groups.values())


def _doubts(matching: Matching) -> list[Doubt]:
    """The best pair between each two clusters that may be one work."""
    clustering, scores, mentions = matching.clustering, matching.scores, matching.batch.mentions
    torn = [(mention, other) for mention, others in clustering.ambiguous.items() for other in others]
    doubtful = sorted(
        (pair for pair, odds in matching.scored.items() if odds >= DOUBTFUL), key=lambda p: -matching.scored[p]
    )
    doubts: dict[frozenset[Cluster], Doubt] = {}
    for place, (i, j) in enumerate(torn + doubtful):
        a, b = clustering.of(i), clustering.of(j)
        if a is not b and (ends := frozenset((a, b))) not in doubts and not clustering.separated(a, b):
            score = probability(scores.of([(i, j)])[0])
            doubts[ends] = Doubt(
                mentions[i].id, mentions[j].id, score, explain(*scores.best_forms(i, j)), place < len(torn)
            )
    return list(doubts.values())
