"""Finds the mentions that only repeat a fuller one. Most citations do, and they need no canopy of their own."""

from collections import defaultdict
from itertools import groupby

from linking.batch import Batch, Pair
from linking.scores import Scores

SURE = 3.0  # the log-odds, a probability of 0.95, from which a mention is taken for an echo
VOICES = 3  # the most mentions under one title that others are tried against


def find_echoes(batch: Batch, scores: Scores) -> dict[Pair, float]:
    """The log-odds of each echo and its voice: a fuller mention with the same title and first author."""
    echoes: dict[Pair, float] = {}
    crowds = _crowds(batch)
    for _ in range(VOICES):
        pairs = [(other, voice) for voice, *others in crowds for other in others]
        sure = {pair: log_odds for pair, log_odds in zip(pairs, scores.of(pairs), strict=True) if log_odds >= SURE}
        echoes |= sure
        crowds = [[other for other in others if (other, voice) not in sure] for voice, *others in crowds]
        crowds = [crowd for crowd in crowds if len(crowd) > 1]
    return echoes


def _crowds(batch: Batch) -> list[list[int]]:
    """Mentions with one title, first author and set of marks, the fullest first."""
    profiles = [forms[0] for forms in batch.profiles[: batch.size]]
    crowds = defaultdict(list)
    titled = (i for i, profile in enumerate(profiles) if profile.titles)
    for title, run in groupby(titled, key=lambda i: profiles[i].titles[0].letters):
        if len(places := list(run)) > 1:
            for i in places:
                # A twin in another language may lead to works that the voice does not.
                if len(batch.profiles[i]) == 1:
                    author = profiles[i].first_author
                    crowds[title, author and author.family, profiles[i].marks].append(i)
    return [sorted(crowd, key=lambda i: -profiles[i].completeness) for crowd in crowds.values() if len(crowd) > 1]
