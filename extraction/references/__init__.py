"""Reference strings to CSL records."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from extraction.record import Record
from extraction.references import tokens
from extraction.references.assembly import assemble
from extraction.references.crf import Crf
from extraction.references.lexicon import Lexicon
from extraction.references.tagger import Tagger

MODEL = Path(__file__).parent / "model"
BATCH_CHARACTERS = 40_000

_library_lexicon: Path | None = None


def parse_references(texts: Sequence[str]) -> list[Record]:
    """One record for each text. Only the first `tokens.MAX_LENGTH` characters are parsed; `raw` keeps them all."""
    return list(iter_references(texts, _tagger_in_use()))


def iter_references(texts: Sequence[str], tagger: Tagger) -> Iterator[Record]:
    for batch in _batches(texts):
        references = [tokens.of_reference(text) for text in batch]
        for raw, parts, spans in zip(batch, references, tagger.tag(references), strict=True):
            record = assemble(parts, spans)
            record["raw"] = raw
            yield record


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


@cache
def shipped_tagger() -> Tagger:
    return Tagger(Crf.load(MODEL / "crf.npz"), Lexicon.load(MODEL / "lexicon.npz"))


def use_lexicon(path: Path | None) -> None:
    """Makes `parse_references` use this lexicon file, here and in forked processes; None is the shipped one."""
    global _library_lexicon
    _library_lexicon = path


def _tagger_in_use() -> Tagger:
    if _library_lexicon is None:
        return shipped_tagger()
    return _tagger_with(_library_lexicon, _library_lexicon.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _tagger_with(lexicon: Path, _modified: int) -> Tagger:
    return Tagger(shipped_tagger().crf, Lexicon.load(lexicon))
