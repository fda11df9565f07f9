"""From a reference's marked spans to a CSL record."""

import re
from math import prod
from typing import Any, cast

from extraction.names import split_names
from extraction.record import Record, issued_in
from extraction.references.identifiers import find_identifiers
from extraction.references.tagger import OTHER, Span
from extraction.references.tokens import Parts

TEXT_FIELDS = {
    "title": "title",
    "container": "container-title",
    "series": "collection-title",
    "publisher": "publisher",
    "place": "publisher-place",
    "institution": "institution",
    "genre": "genre",
    "edition": "edition",
    "volume": "volume",
    "issue": "issue",
    "note": "note",
}
NAME_FIELDS = ("author", "editor", "translator")
KEY_FIELDS = frozenset({"author", "title", "container", "date", "volume", "pages"})
YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
DASH = re.compile(r" ?[-–—−‒]+ ?")
PAIRS = {"(": ")", "[": "]", "«": "»", "“": "”", "„": "“"}
BRACKET = re.compile(r"[()\[\]«»“”„\"]")
ABBREVIATION = re.compile(r"(?:\b(?:гг?|вв?|[^\W\d_]\.[^\W\d_]|М|Л|СПб|изд|ed))$")
THESIS = re.compile(r"thesis|dissert|th[eè]se|\bdiss?\b|дис|автореф|avtoref|ph\.? ?d|diplomarbeit")
REPORT = re.compile(r"report|\brep\b|working|discussion|bericht|отч[её]т|препринт|preprint")
MEETING = re.compile(r"\bproc(?:\b|eedings)(?!.*(?:acad|soc))|\bconf|\bsymp|workshop|congress|конф|симпоз|тезисы|konf")


def assemble(parts: Parts, spans: list[Span]) -> Record:
    values: dict[str, list[str]] = {}
    for span in spans:
        if span.field != OTHER:
            values.setdefault(span.field, []).append(_text(parts, span))
    record: dict[str, Any] = {}
    for field in NAME_FIELDS:
        if field in values and (names := split_names(values[field][0])):
            record[field] = names
    for field, key in TEXT_FIELDS.items():
        if field in values:
            record[key] = values[field][0]
    if year := YEAR.search(" ".join(values.get("date", ()))):
        record["issued"] = issued_in(int(year[0]))
    if "pages" in values:
        record["page"] = DASH.sub("-", values["pages"][0])
    if "extent" in values:
        record["number-of-pages"] = values["extent"][0]
    record |= find_identifiers("".join(parts))
    record["type"] = _type(record)
    certainties = [span.probability for span in spans if span.field in KEY_FIELDS]
    record["confidence"] = round(prod(certainties), 3) if certainties else 0.0
    return cast(Record, record)


def _text(parts: Parts, span: Span) -> str:
    """The span's words, with the punctuation at its edges that belongs to them."""
    text = "".join(parts[2 * span.start + 1 : 2 * span.end])
    before, after = parts[2 * span.start], parts[2 * span.end]
    if after[:1] in ("?", "!", "+", "%") or (
        after[:1] == "." and (span.field in NAME_FIELDS or ABBREVIATION.search(text[-5:]))
    ):
        text += after[0]
    if BRACKET.search(text):
        for opening, closing in PAIRS.items():
            excess = text.count(opening) - text.count(closing)
            if excess > 0 and closing in after:
                text += closing
            elif excess < 0 and opening in before:
                text = opening + text
        if text.count('"') % 2:
            text = text + '"' if '"' in after else '"' + text if '"' in before else text
    return text


def _type(record: dict[str, Any]) -> str:
    genre = record.get("genre", "").lower()
    if THESIS.search(genre):
        return "thesis"
    if container := record.get("container-title"):
        if MEETING.search(container.lower()):
            return "paper-conference"
        in_book = "editor" in record or "publisher" in record or "publisher-place" in record
        return "chapter" if in_book and "issue" not in record else "article-journal"
    if REPORT.search(genre):
        return "report"
    if "publisher" in record or "publisher-place" in record or "number-of-pages" in record or "ISBN" in record:
        return "book"
    return "article" if "arxiv" in record else "webpage" if "URL" in record else "document"
