"""Uses a first model to win further examples from noisily labelled and unlabelled references."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from extraction.references import tokens
from extraction.references.tagger import Tagger
from training.data_files import Row
from training.references.examples import Example, fold_of

BATCH = 256
LEAST_PLAUSIBLE = 0.01
LEAST_CERTAIN = 0.7


def plausible(examples: Sequence[Example], teacher: Tagger) -> list[Example]:
    """Drops those with a label that the teacher all but rules out. Ones that it merely gets wrong teach most."""
    worded = [example for example in examples if example.fields]
    kept = []
    for example, posteriors in zip(worded, _posteriors([e.parts for e in worded], teacher), strict=True):
        columns = [teacher.fields.index(field) for field in example.fields]
        if posteriors[np.arange(len(columns)), columns].min() > LEAST_PLAUSIBLE:
            kept.append(example)
    return kept


def self_labelled(rows: Sequence[Row], teacher: Tagger) -> list[Example]:
    texts = [row.get(key, "") for row in rows if row["use"] == "train" for key in ("text", "parallel_text")]
    distinct = {_opening(parts): parts for parts in map(tokens.of_reference, texts) if len(parts) > 10}
    certain = [
        Example(parts, [teacher.fields[best] for best in posteriors.argmax(axis=1)], fold_of(opening))
        for (opening, parts), posteriors in zip(
            distinct.items(), _posteriors([*distinct.values()], teacher), strict=True
        )
        if posteriors.max(axis=1).min() > LEAST_CERTAIN
    ]
    return list(filter(_is_regular, certain))


def _is_regular(example: Example) -> bool:
    """The teacher is wrong too often about titles in pieces, and about foreign works that seem to have no author."""
    fields = [field for field, _, _ in example.runs()]
    is_russian = re.match("[А-Я]", example.parts[1])
    return fields.count("title") == 1 and fields.count("container") < 2 and bool(is_russian or fields[0] == "author")


def _opening(parts: tokens.Parts) -> str:
    """Equal for most citations of one work."""
    return re.sub(r"\W", "", "".join(parts).lower())[:70]


def _posteriors(references: Sequence[tokens.Parts], teacher: Tagger) -> Iterator[np.ndarray]:
    for start in range(0, len(references), BATCH):
        batch = references[start : start + BATCH]
        yield from np.split(teacher.posteriors(batch), np.cumsum([len(parts) // 2 for parts in batch])[:-1])
