"""An editor's check of a manuscript against the library. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO

from extraction.errors import UnreadableFile
from extraction.record import Record
from linking.similarity.measures import alike
from linking.similarity.methods import METHODS
from linking.similarity.passages import Comparison, Document, compare
from linking.similarity.texts import text_of
from portal.catalogue.models import Access, Work
from portal.catalogue.models.common import Visitor
from portal.clones.candidates import by_abstract, by_full_text
from portal.clones.full_texts import documents
from portal.clones.listing import CONFIRMING_SHARE
from portal.clones.models import Rule
from portal.search.checking import READING_SECONDS

NOTABLE_SHARE = 0.03  # less is a licence, an address or a shared reference


@dataclass(frozen=True)
class Likeness:
    work: Work
    score: float | None  # None if either side has no abstract
    comparison: Comparison | None
    suspect: bool


def read_manuscript(name: str, content: IO[bytes]) -> tuple[Record, list[str]]:
    """Its header and the text of its pages. Raises UnreadableFile."""
    from extraction.batch import extract_many  # loads the readers and their models

    with TemporaryDirectory() as folder:
        path = Path(folder, "manuscript" + "".join(char for char in Path(name).suffix[:16] if char.isprintable()))
        with path.open("wb") as copy:
            copyfileobj(content, copy)
        (outcome,) = extract_many([path], cpu_seconds=READING_SECONDS, wall_seconds=READING_SECONDS)
    if isinstance(outcome, UnreadableFile):
        raise outcome
    return outcome.documents[0], outcome.pages


def works_like(record: Record, pages: Sequence[str], user: Visitor) -> list[Likeness]:
    """The suspect ones first. Raises IndexUnavailable."""
    text, rule = text_of(record), Rule.current()
    found = by_full_text(pages) | (by_abstract([record["abstract"]])[0] if text.comparable else set())
    works = Work.objects.visible_to(user).in_bulk(found)
    own, held = Document(pages), documents(works, Access.lowest_open_to(user)) if pages else {}
    likenesses = []
    for id, work in works.items():
        other = text_of(work.record)
        score = METHODS[rule.method].measure(text, other) if text.comparable and other.comparable else None
        comparison = compare(own, held[id]) if id in held else None
        share = comparison.share if comparison else 0
        if alike(text, other) or share >= NOTABLE_SHARE:
            suspect = (score is not None and score >= rule.threshold) or share >= CONFIRMING_SHARE
            likenesses.append(Likeness(work, score, comparison, suspect))
    return sorted(likenesses, key=lambda likeness: (not likeness.suspect, -(likeness.score or 0), likeness.work.id))
