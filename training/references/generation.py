"""Labelled references made by printing real values through citation styles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

from anyascii import anyascii

from training.references.examples import FOLDS, Example, fold_of, from_spans
from training.references.grammar import Grammar, Piece, read_symbols
from training.references.spelling import damage
from training.references.values import FIELD_OF_KIND, Value

HERE = Path(__file__).parent
MOST_REPEATS = 4  # of one value among those to draw from, so that one journal's data does not drown the rest


class Dialect(NamedTuple):
    styles: tuple[str, ...]
    language: str
    amount: int
    romanised: bool = False


DIALECTS = [
    Dialect(("english",), "english", 10000),
    Dialect(("english",), "german", 700),
    Dialect(("english", "german"), "german", 4500),
    Dialect(("english", "german"), "english", 1500),
    Dialect(("gost",), "russian", 6000),
    Dialect(("gost", "gost-latin"), "english", 2000),
    Dialect(("gost",), "russian", 700, romanised=True),
    Dialect(("english", "romanised"), "russian", 900, romanised=True),
]


def listed_values() -> Iterator[Value]:
    for path in sorted((HERE / "words").iterdir()):
        for name, texts in read_symbols([path]).items():
            if (kind := name.removeprefix("listed_")) != name and kind in FIELD_OF_KIND:
                yield from (Value(kind, text, fold_of(text), path.stem) for text in texts)


def generate(values: Sequence[Value], scale: float = 1.0) -> Iterator[Example]:
    """An example is made of one fold's values, so the other folds' lexicon knows no more of it than is natural."""
    random = Random(0)
    for fold in range(FOLDS):
        pools = _pools([value for value in values if value.fold == fold])
        for dialect in DIALECTS:
            files = [f"styles/{style}" for style in ("common", *dialect.styles)]
            files += ["words/english", f"words/{dialect.language}"]
            english = {f"english_{kind}": pools["english"][f"seen_{kind}"] for kind in ("title", "journal")}
            drawn = pools["english"] | pools[dialect.language] | english
            grammar = Grammar(read_symbols(HERE / f"{name}.txt" for name in files), drawn, random)
            for _ in range(round(dialect.amount * scale / FOLDS)):
                yield _example(grammar.reference(), dialect.romanised, fold, random)


def _pools(values: Sequence[Value]) -> dict[str, dict[str, list[str]]]:
    pools: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (language, kind, text), count in Counter((v.language, v.kind, v.text) for v in values).items():
        if 1 < len(text) < 180 and text.count("(") == text.count(")"):
            pools[language].setdefault(f"seen_{kind}", []).extend([text] * min(count, MOST_REPEATS))
    return pools


def _example(pieces: list[Piece], romanised: bool, fold: int, random: Random) -> Example:
    texts: list[str] = []
    for text, _ in pieces:
        if texts and texts[-1].endswith((".", "?")) and not text.startswith("..."):
            text = text.removeprefix(".") or "\0"  # a full stop is not doubled
        texts.append(re.sub("[А-яёЁ]+", lambda match: anyascii(match[0]), text) if romanised else text)
    texts = [text.strip("\0") for text in damage(texts, random)]
    ends = list(accumulate(map(len, texts)))
    spans = [(end - len(text), end, field) for text, end, (_, field) in zip(texts, ends, pieces, strict=True)]
    return from_spans("".join(texts), spans, fold)
