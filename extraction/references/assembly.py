"""From a reference's marked spans to a CSL record."""

import re
from math import prod
from typing import Any, cast

from extraction.names import split_names
from extraction.record import Record, issued_in
from extraction.references.identifiers import find_identifiers
from extraction.references.publication_types import publication_type
from extraction.references.tagger import OTHER, Span
from extraction.references.tokens import Parts

TEXT_FIELDS = {
    "title": "title",
    "container": "container-title",
    "series": "collection-title",
    "conference": "event-title",
    "publisher": "publisher",
    "place": "publisher-place",
    "institution": "institution",
    "genre": "genre",
    "edition": "edition",
    "volume": "volume",
    "issue": "issue",
    "pages": "page",
    "extent": "number-of-pages",
    "note": "note",
}
NAME_FIELDS = ("author", "editor", "translator")
KEY_FIELDS = frozenset({"author", "title", "container", "date", "volume", "pages"})
YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
DASH = re.compile(r" ?[-–—−‒]+ ?")
PAIRS = {"(": ")", "[": "]", "«": "»", "“": "”", "„": "“"}
BRACKET = re.compile(r"[()\[\]«»“”„\"]")
ABBREVIATION = re.compile(r"\b(?:гг?|вв?|[^\W\d_]\.[^\W\d_]|М|Л|СПб|изд|ed|Aufl)$")
ABBREVIATED_JOURNAL = re.compile(r"\b\w{1,6}\. ?[^\W\d]{2,6}$")
EDITOR_CUE = re.compile(r"[(\[, ](?:[Ee]ds?|[Ee]ditors?|Hrsg|Hgg?|[Oo]rgs?|dir|coord|ред|сост)\b(?! by)")
MEDIUM = re.compile(
    r"[ .]*\[(?:on[- ]?line[ \w]*|internet|[ \w]+ (?:on the internet|online)|текст|электрон[ .\w]+|letter|editorial"
    r"|abstract|review|\d+ (?:paragraphs|absätze)|in \w+)\]?$"
    r"|[ .,]*\((?:in \w+(?:ese|ian|ish|ch|man)|russian)\)$",
    re.IGNORECASE,
)
PRESENTED_AT = re.compile(r"^(?:A )?[Pp]aper (?:presented|prepared|read|given) (?:at|for|to|on) (?:the )?")
NUMBER_CUE = re.compile(r"[ .,]+(?:v|[Vv]ol|Nr|No|Jg|Bd)$")
TRAILING_YEAR = re.compile(r"[ .,]+((?:19|20)\d\d)$")
DATED = re.compile(r"[ .,]*\((?:(?:19|20)\d\d[a-z]?|n\. ?d\.)\)")
BODY_THEN_TITLE = re.compile(
    r"((?:[A-Z][\w-]* ){1,7}(?:Committee|Association|Organi[sz]ation|Agency|Council|Commission|Society|Group|Team))"
    r"[.:] (.{15,})"
)
TWO_NUMBERS = re.compile(r"(\d+)[ ,]+(\d+)")


def assemble(parts: Parts, spans: list[Span]) -> Record:
    by_field: dict[str, list[Span]] = {}
    for span in spans:
        if span.field != OTHER:
            by_field.setdefault(span.field, []).append(span)
    record: dict[str, Any] = _names(parts, by_field)
    for field, key in TEXT_FIELDS.items():
        if field in by_field:
            record[key] = _text(parts, by_field[field][0])
    _complete_titles(record, parts, by_field)
    if "author" not in record and "editor" not in record:
        _find_corporate_author(record, parts, by_field.get("title", []))
    _settle_numbers(record)
    if year := YEAR.search(" ".join([_words(parts, span) for span in by_field.get("date", ())])):
        record["issued"] = issued_in(int(year[0]))
    elif "volume" in record and (year := TRAILING_YEAR.search(record.get("container-title", ""))):
        record["issued"], record["container-title"] = issued_in(int(year[1])), year.string[: year.start()]
    record |= find_identifiers("".join(parts))
    record["type"] = publication_type(cast(Record, record))
    certainties = [span.probability for span in spans if span.field in KEY_FIELDS]
    record["confidence"] = round(prod(certainties), 3) if certainties else 0.0
    return cast(Record, record)


def _names(parts: Parts, by_field: dict[str, list[Span]]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for field in NAME_FIELDS:
        for span in by_field.get(field, ()):
            # The model calls any list at the head of a reference its authors: only a cue after it tells editors.
            role = field
            if span.start == 0:
                role = "editor" if EDITOR_CUE.search("".join(parts[2 * span.end - 2 : 2 * span.end + 3])) else "author"
            listed = split_names(_text(parts, span))
            # GOST names the first author at the head, and all of them after a slash.
            if listed and (role not in names or ("/" in parts[2 * span.start] and len(listed) > len(names[role]))):
                names[role] = listed
    return names


def _complete_titles(record: dict[str, Any], parts: Parts, by_field: dict[str, list[Span]]) -> None:
    for field in ("title", "container"):
        if field not in by_field:
            continue
        key, (first, *others) = TEXT_FIELDS[field], by_field[field]
        # The title of one volume follows the title of the set and the volume's number.
        volume_ends = [span.end for span in by_field.get("volume", ()) if 0 <= span.start - first.end <= 1]
        if others and others[0].start in volume_ends and parts[2 * others[0].start].strip() in (".", ":"):
            record[key] += ". " + _text(parts, others[0])
        if record[key].endswith((")", "]")):
            record[key] = MEDIUM.sub("", record[key]) or record[key]
    if "container-title" in record:
        record["container-title"] = NUMBER_CUE.sub("", PRESENTED_AT.sub("", record["container-title"]))
    elif "event-title" in record:
        record["container-title"] = record.pop("event-title")
    elif "collection-title" in record and "page" in record:
        record["container-title"] = record.pop("collection-title")
    cited_whole = "publisher" in record or "publisher-place" in record
    if "title" not in record and "container-title" in record and cited_whole and "page" not in record:
        record["title"] = record.pop("container-title")


def _find_corporate_author(record: dict[str, Any], parts: Parts, titles: list[Span]) -> None:
    """A body's name is made of the words of titles, so the model takes some for one, or for the start of one."""
    if not titles or titles[0].start > 0:
        return
    if len(titles) > 1 and titles[1].start - titles[0].end <= 2 and DATED.match("".join(parts[2 * titles[0].end :])):
        record["author"], record["title"] = [{"literal": record["title"]}], _text(parts, titles[1])
    elif match := BODY_THEN_TITLE.fullmatch(record["title"]):
        record["author"], record["title"] = [{"literal": match[1]}], match[2]


def _settle_numbers(record: dict[str, Any]) -> None:
    if "page" in record:
        record["page"] = DASH.sub("-", record["page"])
    elif "issue" not in record and (match := TWO_NUMBERS.fullmatch(record.get("volume", ""))):
        record["volume"], record["page"] = match.groups()


def _words(parts: Parts, span: Span) -> str:
    return "".join(parts[2 * span.start + 1 : 2 * span.end])


def _text(parts: Parts, span: Span) -> str:
    """The span's words, with the punctuation at its edges that belongs to them."""
    text = _words(parts, span)
    before, after = parts[2 * span.start], parts[2 * span.end]
    if after[:1] in ("?", "!", "+", "%") or (after[:1] == "." and _ends_abbreviated(text, span.field)):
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


def _ends_abbreviated(text: str, field: str) -> bool:
    pattern = ABBREVIATED_JOURNAL if field == "container" else ABBREVIATION
    return field in NAME_FIELDS or bool(pattern.search(text[-15:]))
