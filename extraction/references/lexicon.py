"""How often each word, and each whole phrase, has been seen in each field (the idea of FLUX-CiM)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from extraction.record import Record
from extraction.references import tokens
from extraction.references.attributes import word_key

FIELDS = ("family", "given", "title", "container-title", "publisher", "publisher-place")
PHRASE_FIELDS = FIELDS[3:]
PHRASE_SALT = 0x9E3779B9


@dataclass(frozen=True)
class Lexicon:
    """`counts[i]` has a column a field for the word or phrase whose hash is `keys[i]`. Keys are sorted."""

    keys: np.ndarray
    counts: np.ndarray

    @classmethod
    def of_values(cls, values: Iterable[tuple[str, str]]) -> Self:
        """From pairs of a field and a text in it."""
        seen: Counter[tuple[int, int]] = Counter()
        for field, text in values:
            keys = [word_key(word) for word in tokens.split(tokens.tidy(text))[1::2] if word.isalpha()]
            if keys and field in PHRASE_FIELDS:
                keys.append((sum(keys) + PHRASE_SALT) & 0xFFFFFFFF)
            column = FIELDS.index(field)
            seen.update((key, column) for key in keys)
        cells = np.array([(0, 0), *seen], np.uint32)
        counts = np.zeros((len(cells), len(FIELDS)), np.uint32)
        counts[np.arange(len(cells)), cells[:, 1]] = [0, *seen.values()]
        return cls._summed(cells[:, 0], counts)

    @classmethod
    def of_records(cls, records: Iterable[Record]) -> Self:
        return cls.of_values(value for record in records for value in field_values(record))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(np.cumsum(arrays["steps"], dtype=np.uint32), arrays["counts"])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, steps=np.diff(self.keys, prepend=np.uint32(0)), counts=self.counts)

    def __add__(self, other: Self) -> Self:
        return self._summed(np.concatenate([self.keys, other.keys]), np.concatenate([self.counts, other.counts]))

    def look_up(self, keys: np.ndarray) -> np.ndarray:
        order = np.argsort(keys)  # searching in order is several times faster
        rows = np.empty_like(order)
        rows[order] = np.searchsorted(self.keys, keys[order], side="right") - 1
        return self.counts[rows] * (self.keys[rows] == keys)[:, None]

    @classmethod
    def _summed(cls, keys: np.ndarray, counts: np.ndarray) -> Self:
        order = np.argsort(keys)
        distinct, starts = np.unique(keys[order], return_index=True)
        totals = np.add.reduceat(counts[order], starts, dtype=np.uint32)
        return cls(distinct, np.minimum(totals, 0xFFFF).astype(np.uint16))


def field_values(record: Record) -> Iterator[tuple[str, str]]:
    for name in (*record.get("author", ()), *record.get("editor", ())):
        yield from ((part, str(text)) for part, text in name.items() if part in FIELDS)
    yield from ((field, str(text)) for field, text in record.items() if field in FIELDS)
