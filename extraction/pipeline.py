"""All stages, from a file to its documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from extraction.bibliography import read_references
from extraction.cleaning import clean, running_text
from extraction.header import read_header
from extraction.lines import Line
from extraction.reading import pdf, read  # noqa: F401  (the usual reader is loaded before workers are forked)
from extraction.record import Record
from extraction.volumes import split_volume, within_volume

NO_BIBLIOGRAPHY = "No list of references was found."


@dataclass(slots=True)
class Extraction:
    documents: list[Record]  # one; for a volume, the volume and then its papers
    pages: list[str]  # the cleaned text of each page


def _by_page(lines: Sequence[Line]) -> dict[int, list[Line]]:
    pages = defaultdict(list)
    for line in lines:
        pages[line.page].append(line)
    return pages


def _papers(volume: Record, lines: Sequence[Line], running_heads: Sequence[Line]) -> Iterator[Record]:
    heads = _by_page(running_heads)
    for part in split_volume(lines):
        own = lines[part]
        first, last = own[0].page, own[-1].page
        own_heads = [head for page in range(first, last + 1) for head in heads[page]]
        paper = within_volume(read_header(own, own_heads), volume)
        paper["source-pages"] = [first, last]
        paper["references"] = read_references(own)
        yield paper


def _documents(lines: Sequence[Line], running_heads: Sequence[Line], warnings: list[str]) -> list[Record]:
    document = read_header(lines, running_heads)
    papers = list(_papers(document, lines, running_heads)) if document["kind"] == "proceedings" else []
    document["references"] = [] if papers else read_references(lines, document["kind"])
    if not papers and not document["references"]:
        warnings.append(NO_BIBLIOGRAPHY)
    if warnings:
        document["warnings"] = warnings + document.get("warnings", [])
    return [document, *papers]


def extract(path: Path) -> Extraction:
    """Raises UnreadableFile, with the cause, for a file that cannot be used."""
    warnings: list[str] = []
    lines, running_heads = clean(read(path, warnings))
    pages = _by_page(lines)
    texts = [running_text(pages[page]) for page in range(1, max(pages) + 1)]
    return Extraction(_documents(lines, running_heads, warnings), texts)


@cache
def load_models() -> None:
    """Runs each stage once, so that processes forked afterwards share what it loads."""
    texts = ["A title", "Ann Smith", "References", "1. Smith A. Models of growth. Nature. 2001;12:34-56."]
    _documents([Line(text) for text in texts], [], [])
