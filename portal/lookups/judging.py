"""Whether an answer is about the same work, by the pair classifier that links the library's own mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction.record import Record
from linking.model import shipped_model
from linking.plan import Mention
from linking.profile import profiles_of
from linking.reasons import explain
from linking.scores import Scores, probability
from portal.desk.learning.store import adapted_pair_model

CLEAR_LEAD = 2.0  # in log-odds, over a rival that fits too


@dataclass(frozen=True)
class Agreement:
    record: Record
    score: float
    reason: str


def agreeing(own: Record, candidates: Sequence[Record]) -> list[Agreement]:
    """The best candidate that the classifier accepts, and after it any other publication that fits about as well."""
    records = [own, *candidates]
    mentions = [Mention(number, record) for number, record in enumerate(records)]
    scores = Scores(mentions, list(map(profiles_of, records)), adapted_pair_model() or shipped_model())
    odds = dict(enumerate(scores.of([(0, number) for number in range(1, len(records))]), 1))
    accepted = sorted((number for number in odds if odds[number] > 0), key=lambda number: -odds[number])
    rivals = [
        number
        for number in accepted[1:]
        if odds[accepted[0]] - odds[number] < CLEAR_LEAD and not _one_publication(scores, accepted[0], number)
    ]
    return [
        Agreement(records[number], probability(odds[number]), explain(*scores.best_forms(0, number)))
        for number in accepted[:1] + rivals
    ]


def _one_publication(scores: Scores, a: int, b: int) -> bool:
    dois = {scores.mentions[number].record.get("DOI", "").lower() for number in (a, b)} - {""}
    return len(dois) < 2 and scores.of([(a, b)])[0] > 0
