"""Reference strings to CSL records."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from extraction.record import Record
from extraction.references import tokens
from extraction.references.assembly import assemble
from extraction.references.crf import Crf
from extraction.references.lexicon import Lexicon
from extraction.references.tagger import Tagger

MODEL = Path(__file__).parent / "model"
BATCH = 256


def parse_references(texts: Sequence[str]) -> list[Record]:
    """One record for each text. Only the first `tokens.MAX_LENGTH` characters are parsed; `raw` keeps them all."""
    return list(iter_references(texts, shipped_tagger()))


def iter_references(texts: Sequence[str], tagger: Tagger) -> Iterator[Record]:
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        references = [tokens.split(text[tokens.marker_length(text) :]) for text in map(tokens.tidy, batch)]
        for raw, parts, spans in zip(batch, references, tagger.tag(references), strict=True):
            record = assemble(parts, spans)
            record["raw"] = raw
            yield record


@cache
def shipped_tagger() -> Tagger:
    return Tagger(Crf.load(MODEL / "crf.npz"), Lexicon.load(MODEL / "lexicon.npz"))
