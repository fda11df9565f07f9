"""Recognising a mention in a later reading of its file."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from extraction.record import Record, year_of

ALIKE = 85


def _text(record: Record) -> str:
    return utils.default_process(record.get("raw") or record.get("title") or record.get("DOI", ""))


def is_alike(old: Record, new: Record) -> bool:
    return fuzz.ratio(_text(old), _text(new)) >= ALIKE


def pair_up(old: Sequence[Record], new: Sequence[Record]) -> dict[int, int]:
    """For each new record that was there before, the old one's index. Equal texts pair first, then the most alike."""
    by_text = defaultdict(list)
    for i, record in enumerate(old):
        by_text[_text(record), record.get("raw") or year_of(record)].append(i)
    pairs = {}
    for j, record in enumerate(new):
        if same := by_text.get((_text(record), record.get("raw") or year_of(record))):
            pairs[j] = same.pop(0)
    left = {i: text for (text, _), indexes in by_text.items() for i in indexes}
    candidates = [
        (-score, i, j)
        for j, record in enumerate(new)
        if j not in pairs
        for _, score, i in process.extract(_text(record), left, scorer=_similarity, score_cutoff=ALIKE)
        if old[i].get("raw", 0) == record.get("raw") or len({year_of(old[i]), year_of(record)} - {None}) < 2
    ]
    for _, i, j in sorted(candidates):
        if i in left and j not in pairs:
            pairs[j] = i
            del left[i]
    return pairs


def _similarity(a: str, b: str, **_: object) -> float:
    """A reference that was cut short, or that ran on into other text, is still the same one."""
    shared = min(len(a), len(b))
    return max(fuzz.ratio(a, b), fuzz.ratio(a[:shared], b[:shared]) - 10 if shared > 50 else 0)
