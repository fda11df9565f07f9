"""The one shape of a document's header, a parsed reference and a catalogue record: CSL-JSON.

A field that is unknown is left out; it is never empty or None.
"""

from typing import Literal, TypedDict

Kind = Literal["article", "thesis_abstract", "thesis", "book", "proceedings"]


class Name(TypedDict, total=False):
    """A person (`family`, `given`), or an organisation or unsplit name (`literal`)."""

    family: str
    given: str
    literal: str
    ORCID: str


class Context(TypedDict):
    """Where a document cites one of its references."""

    sentence: str
    page: int


Date = TypedDict("Date", {"date-parts": list[list[int]]})

Record = TypedDict(
    "Record",
    {
        "id": str | int,
        "type": str,
        "title": str,
        "other-titles": list[str],
        "author": list[Name],
        "other-authors": list[Name],  # the same people, as a bilingual header's second language spells them
        "editor": list[Name],
        "translator": list[Name],
        "container-title": str,
        "collection-title": str,
        "event-title": str,
        "issued": Date,
        "volume": str,
        "issue": str,
        "page": str,
        "number-of-pages": str,
        "edition": str,
        "genre": str,
        "publisher": str,
        "publisher-place": str,
        "institution": str,
        "affiliations": list[str],
        "DOI": str,
        "ISBN": str,
        "ISSN": str,
        "PMID": str,
        "arxiv": str,
        "URL": str,
        "note": str,
        "language": str,
        "abstract": str,
        "other-abstracts": list[str],
        "keywords": list[str],
        "other-keywords": list[str],
        "udc": str,
        "bbk": str,
        "speciality": str,
        "confidence": float,
        "original": dict[str, str],  # the text of each field from which an import removed markup
        # A reference
        "raw": str,
        "parallel": "Record",  # the same entry, as the paper's second list ("References") prints it
        "source-page": int,  # the page of the citing file that prints it, from 1
        "contexts": list[Context],
        # A document
        "file": str,
        "kind": Kind,
        "source-pages": list[int],  # the first and last page of a paper inside a volume's file
        "warnings": list[str],
        "references": list["Record"],
    },
    total=False,
)


def year_of(record: Record) -> int | None:
    return record["issued"]["date-parts"][0][0] if "issued" in record else None


def issued_in(year: int) -> Date:
    return {"date-parts": [[year]]}


def name_text(name: Name) -> str:
    """The name in reading order: "A. N. Kolmogorov"."""
    return name.get("literal") or f"{name.get('given', '')} {name.get('family', '')}".strip()
