"""Chooses the few mentions that stand for a work, so that one cited 10,000 times costs no more than any other."""

from collections.abc import Sequence

import orjson

from extraction.record import Record
from linking.plan import Mention

MOST_VARIANTS = 8
_FIELDS = ("raw", "title", "author", "container-title", "issued", "volume", "issue", "page", "DOI")


def content_key(record: Record) -> bytes:
    """Orders records by what they say, so that no choice among equals depends on the order of arrival."""
    return orjson.dumps([record.get(name) for name in _FIELDS], option=orjson.OPT_SORT_KEYS)


def select_variants(mentions: Sequence[Mention]) -> list[Mention]:
    """The fullest mention, then those that add most canopy terms, up to `MOST_VARIANTS`; repeats are dropped."""
    if len(mentions) < 2:
        return list(mentions)
    choices: dict[tuple[frozenset[str], tuple[object, ...]], tuple[Mention, int]] = {}
    for mention in sorted(mentions, key=lambda m: (m.origin == "reference", content_key(m.record), m.id)):
        profile = mention.profiles[0]
        said = frozenset(mention.terms), (profile.marks, profile.volume, profile.kind)
        choices.setdefault(said, (mention, profile.completeness + 3 * (mention.origin != "reference")))
    chosen: list[Mention] = []
    covered: set[str] = set()
    # Novelty is capped, or garbled strings would crowd out the sound ones; not so in a work that a librarian merged.
    most_novelty = 100 if any(mention.decided for mention in mentions) else 4
    while choices and len(chosen) < MOST_VARIANTS:
        best = max(
            choices, key=lambda said: choices[said][1] + min(most_novelty, len(said[0] - covered)) * bool(chosen)
        )
        chosen.append(choices.pop(best)[0])
        covered |= best[0]
    return chosen
