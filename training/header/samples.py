"""Labelled front matter from real documents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from rapidfuzz import fuzz

from extraction.header.front import front, is_cover_sheet, pages
from extraction.lines import Line
from training.data_files import Row, read_rows

TRAINABLE_LICENCES = ("CC BY", "public domain")
_HEADING = re.compile(r"\d?(?:abstract|summary|introduction|background)")


@dataclass(slots=True)
class Sample:
    lines: list[Line]
    labels: list[str]
    unknown: tuple[str, ...] = ()  # fields that a line labelled "other" may still hold
    weight: float = 1.0


def fold(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def text_samples(data: Path) -> Iterator[Sample]:
    """GROBID's headers, which have no fonts or positions."""
    for row in read_rows(data / "headers" / "train.jsonl.gz"):
        pairs = [(text, label) for text, label in zip(row["lines"], row["labels"], strict=True) if text.strip()][:150]
        labels = ["affiliation" if label == "address" else label for _, label in pairs]
        yield Sample([Line(text.strip()) for text, _ in pairs], labels)


def _title_span(lines: Sequence[Line], texts: Sequence[str], title: str) -> range:
    """The run of lines that spells the title, in the largest type if there are several."""
    spans = [range(start, start + count) for start in range(len(texts)) for count in range(1, 9)]
    scored = [
        (likeness > 90, round(lines[span.start].size), likeness, -span.start, span)
        for span in spans
        if span.stop <= len(texts) and (likeness := fuzz.ratio("".join(texts[span.start : span.stop]), title)) > 80
    ]
    return max(scored, key=lambda item: item[:4])[4] if scored else range(0)


def _author_lines(lines: Sequence[Line], texts: Sequence[str], truth: Row, title: range) -> list[int]:
    """For each author, the line nearest to the title that prints the name."""
    found = set()
    order = sorted((i for i in range(len(lines)) if i not in title), key=lambda i: abs(i - title.stop))
    for author in truth["authors"]:
        family = fold(author["family"].split()[-1])
        for index in order:
            words = lines[index].without_superscripts(" ").replace("-", "").replace(",", " ").split()
            if any(fold(word).rstrip("0123456789") == family for word in words) or (
                family[4:] and family in texts[index]
            ):
                found.add(index)
                break
    nearest = lines[min(found, key=order.index)] if found else lines[0]
    return [index for index in found if abs(lines[index].size - nearest.size) < 1]


def _abstract_lines(texts: Sequence[str], abstract: str, start: int) -> list[int]:
    """Lines that spell out the abstract in order; the body may repeat a sentence of it."""
    found: list[int] = []
    reached = 0
    for index, text in enumerate(texts):
        text = text.removeprefix("abstract").removeprefix("summary") if index >= start else ""
        window = abstract[max(reached - 5, 0) : reached + len(text) + (400 if len(text) > 25 else 10)]
        if (len(text) > 25 or (text and index - 1 in found)) and len(window) > 0.6 * len(text):
            match = fuzz.partial_ratio_alignment(text, window, score_cutoff=85)
            if match:
                found.append(index)
                reached = max(reached - 5, 0) + match.dest_end
    return found


def aligned(document: Sequence[Line], truth: Row) -> Sample | None:
    """A document's front, labelled by finding its publisher's title, authors and abstract there."""
    first_pages = list(islice(pages(document), 4))
    lines = front(first_pages[is_cover_sheet(first_pages[0]) :])
    texts = [fold(line.text) for line in lines]
    title = _title_span(lines, texts, fold(f"{truth['title']} {truth.get('subtitle') or ''}"))
    title = title or _title_span(lines, texts, fold(truth["title"]))
    if not title:
        return None
    abstract = _abstract_lines(texts, fold(truth["abstract"] or ""), title.stop)
    labels = dict.fromkeys(abstract, "abstract")
    labels |= dict.fromkeys(_author_lines(lines, texts, truth, title), "author") | dict.fromkeys(title, "title")
    whole = sum(len(texts[index]) for index in abstract) >= 0.8 * len(fold(truth["abstract"] or ""))
    unknown = ("affiliation", "keywords") if whole else ("affiliation", "keywords", "abstract")
    return Sample(lines, [labels.get(index, "other") for index in range(len(lines))], unknown, weight=3)


def variants(sample: Sample) -> Iterator[Sample]:
    """A real page as it is, without its headings, and as plain text: other publishers and formats print it so."""
    yield sample
    kept = [i for i, line in enumerate(sample.lines) if not _HEADING.fullmatch(fold(line.text))]
    yield replace(sample, lines=[sample.lines[i] for i in kept], labels=[sample.labels[i] for i in kept], weight=2)
    yield replace(sample, lines=[Line(line.text) for line in sample.lines[:70]], labels=sample.labels[:70], weight=1)


def described_documents(data: Path) -> Iterator[tuple[Path, Row]]:
    """Each PDF whose header is known, with that truth."""
    for listing in sorted(data.glob("documents/*/truth.jsonl")):
        yield from ((listing.with_name(row["file"]), row) for row in read_rows(listing) if row["title"])
