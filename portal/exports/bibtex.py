"""A record as a BibTeX entry, in UTF-8."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from extraction.record import Name, Record, year_of
from extraction.scripts import romanise
from portal.exports.fields import dashed, inverted, one_line, title_of
from portal.search.traits import date_of, kind_of

TYPES = {
    "article": "article",
    "paper-conference": "inproceedings",
    "book": "book",
    "chapter": "incollection",
    "proceedings": "proceedings",
    "thesis": "phdthesis",
    "thesis_abstract": "phdthesis",
    "report": "techreport",
}
TEXT_FIELDS = {
    "collection-title": "series",
    "volume": "volume",
    "issue": "number",
    "number-of-pages": "pagetotal",
    "edition": "edition",
    "genre": "type",
    "publisher": "publisher",
    "publisher-place": "address",
    "ISBN": "isbn",
    "ISSN": "issn",
    "PMID": "pmid",
    "language": "language",
    "note": "note",
    "abstract": "abstract",
}
_ESCAPES = (
    {char: "\\" + char for char in "%&$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts even escaped braces, so a lone one would swallow the entries that follow.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {char: char + "{}" for char in "-`',<>!?"}  # where it would make a ligature with the next
)
_SPECIAL = re.compile(r"[%&$#_\\~^{}]|([-`',<>])(?=\1)|[!?](?=`)")
_NAME_BREAK = re.compile(r",|\band\b", re.IGNORECASE)
_INNER_CAPITAL = re.compile(r"(?<![\\\w])\w+[A-Z]\w*")


def bibtex_entry(id: int, record: Record) -> str:
    type = TYPES.get(kind_of(record), "misc")
    date = date_of(record)
    container = {"article": "journal", "misc": "howpublished"}.get(type, "booktitle")
    fields = {
        "author": _names(record.get("author", [])),
        "editor": _names(record.get("editor", [])),
        "title": _INNER_CAPITAL.sub(r"{\g<0>}", _escaped(title_of(record))),
        container: _escaped(record.get("container-title", "")),
        "year": str(date[0]) if date else "",
        "month": str(date[1]) if len(date) > 1 else "",
        "pages": dashed(_escaped(dashed(record.get("page", ""))), "--"),
        "school" if type == "phdthesis" else "institution": _escaped(record.get("institution", "")),
        "doi": _verbatim(record.get("DOI", "")),
        "url": _verbatim(record.get("URL", "")),
        "eprint": _verbatim(record.get("arxiv", "")),
        "archiveprefix": "arXiv" if "arxiv" in record else "",
        "keywords": _escaped(", ".join(record.get("keywords", []))),
    }
    fields |= {name: _escaped(str(record.get(field))) for field, name in TEXT_FIELDS.items() if field in record}
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{type}{{{_key(id, record)},\n{lines}}}\n"


def _key(id: int, record: Record) -> str:
    """The work's id makes it unique, and the same in every export."""
    first = inverted(record["author"][0]).split(",")[0] if record.get("author") else ""
    return f"{re.sub('[^a-z]', '', romanise(first).lower())[:20] or 'work'}{year_of(record) or ''}-{id}"


def _escaped(text: str) -> str:
    return text and _SPECIAL.sub(lambda match: _ESCAPES[match[0]], one_line(text))


def _verbatim(text: str) -> str:
    return text and re.sub(r"[{}\\]", lambda match: quote(match[0]), one_line(text))


def _names(names: Sequence[Name]) -> str:
    def part(text: str, whole: bool) -> str:
        return f"{{{_escaped(text)}}}" if whole or _NAME_BREAK.search(text) else _escaped(text)

    def printed(name: Name) -> str:
        if "family" in name and "given" in name:
            return f"{part(name['family'], False)}, {part(name['given'], False)}"
        return part(inverted(name), "literal" in name or " " in inverted(name))

    return " and ".join(map(printed, names))
